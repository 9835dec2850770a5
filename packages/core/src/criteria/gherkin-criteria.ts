import { AstBuilder, Errors, GherkinClassicTokenMatcher, Parser } from "@cucumber/gherkin";
import { badUsage } from "../runs/failure.ts";
import { checkLength } from "./import-limits.ts";

type Feature = NonNullable<ReturnType<Parser<unknown>["parse"]>["feature"]>;
type Child = Feature["children"][number];
type Scenario = NonNullable<Child["scenario"]>;
type Step = Scenario["steps"][number];

const FEATURE = /^[ \t]*(Feature:|Business Need:|Ability:|#[ \t]*language[ \t]*:)/m;
const SCENARIO = /^[ \t]*(Scenario( Outline| Template)?|Example):/m;

/** A criterion for each scenario, and for each row of an outline. A fragment needs no `Feature:`. */
export function gherkinCriteria(text: string): Iterable<string> {
  const added = FEATURE.test(text)
    ? []
    : ["Feature:", ...(SCENARIO.test(text) ? [] : ["Scenario:"])];
  try {
    const parser = new Parser(new AstBuilder(() => ""), new GherkinClassicTokenMatcher());
    return criteriaUnder(parser.parse([...added, text].join("\n")).feature?.children ?? [], []);
  } catch (error) {
    if (!(error instanceof Errors.GherkinException)) throw error;
    const details = (error.errors ?? [error]).map(({ message }) =>
      message
        .replace(/^\((\d+):\d+\)/, (_, line: string) => `line ${Number(line) - added.length}`)
        .slice(0, 300),
    );
    throw badUsage("The Gherkin cannot be read.", "Correct it.", details);
  }
}

function* criteriaUnder(children: readonly Child[], outer: readonly Step[]): Generator<string> {
  const background = [...outer, ...children.flatMap((child) => child.background?.steps ?? [])];
  for (const { rule, scenario } of children) {
    if (rule) yield* criteriaUnder(rule.children, background);
    if (scenario?.steps.length) yield* criteriaOf(scenario, background);
  }
}

function* criteriaOf({ name, steps, examples }: Scenario, background: Step[]): Generator<string> {
  const story = [...background, ...steps].map(stepText).join(". ");
  const text = checkLength(name ? `${name}: ${story}` : story);
  if (examples.length === 0) yield text;
  for (const { tableHeader, tableBody } of examples) {
    for (const { cells } of tableBody) {
      const values = new Map(tableHeader?.cells.map(({ value }, at) => [value, cells[at]?.value]));
      // One pass, unlike Cucumber's own, so values that name each other cannot multiply.
      yield text.replace(/<([^<>]+)>/g, (whole, column: string) => values.get(column) ?? whole);
    }
  }
}

function stepText({ keyword, text, docString, dataTable }: Step): string {
  const rows = dataTable?.rows.map(({ cells }) => cells.map(({ value }) => value).join(" | "));
  const argument = docString ? JSON.stringify(docString.content) : rows && `[${rows.join("; ")}]`;
  return `${keyword}${text}${argument ? ` ${argument}` : ""}`;
}
