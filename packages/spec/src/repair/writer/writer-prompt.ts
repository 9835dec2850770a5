import type { Brief, Criterion } from "@proctor/core";
import { fenced } from "@proctor/models/edits";
import type { TestPlace } from "../../examples/style/test-style.ts";
import { briefSections, section } from "../coder/brief-text.ts";
import { fileText } from "../coder/coder-prompt.ts";
import type { ShownFile } from "../coder/excerpts.ts";
import type { Prompt } from "../journal.ts";
import { fileOpening } from "./file-opening.ts";

const OF_AN_ERROR = /rais|throw|error|exception|reject|refus/i;

const RULES = `- Each test calls the module, and compares what it gives with a literal value, or expects an error.
- One case to a test. No loops, tables, helpers, mocks, snapshots, skips or try blocks.
- Use only what the interface declares. There is no network.
Reply with one whole test file, in one code block.`;

const FROM_CRITERIA = `You write tests from acceptance criteria. You have not seen the code, and another programmer will have to make it pass your tests, so test only what the criteria and requirements decide.
- Write one to three tests for each criterion, exactly at its boundaries where it has any.
- Above each test put a comment with the number of its criterion, as in the sample.
${RULES}`;

const FROM_CODE = `You write unit tests for a module whose code you can read. Cover its branches and boundaries, in at most 20 tests. The requirements decide what is right.
${RULES}`;

/** The test agent's prompt. It takes no code. `setbacks` say why earlier tests were rejected. */
export function criteriaPrompt(
  brief: Brief,
  criteria: readonly Criterion[],
  place: TestPlace,
  setbacks: readonly string[],
): Prompt {
  const listed = criteria.map(({ number, text }) => `Criterion ${number}: ${text}`);
  const sections = [
    ...briefSections(brief),
    ...section("Criteria", listed.join("\n")),
    ...section("Sample", sample(brief, place, criteria)),
    ...section("Your earlier tests were rejected", setbacks),
    `Write the ${place.style.runner} file, with tests for criteria ${criteria.map((it) => it.number).join(", ")}.`,
  ];
  return { instructions: FROM_CRITERIA, prompt: sections.join("\n\n") };
}

/** It takes no criteria, so none can reach the coder by way of these tests. */
export function unitPrompt(
  brief: Brief,
  files: readonly ShownFile[],
  place: TestPlace,
  setbacks: readonly string[],
): Prompt {
  const sections = [
    ...briefSections(brief),
    ...section("Code", files.map((file) => fileText(file, brief)).join("\n\n")),
    ...section("Sample", sample(brief, place, [])),
    ...section("Your earlier tests were rejected", setbacks),
    `Write the ${place.style.runner} file.`,
  ];
  return { instructions: FROM_CODE, prompt: sections.join("\n\n") };
}

/** A small model copies all that a sample shows, so it has a test of an error only where one is wanted. */
function sample(brief: Brief, place: TestPlace, criteria: readonly Criterion[]): string {
  const { style } = place;
  const { runner, subject } = fileOpening(brief, place);
  const name = /^(?:export )?(?:def|function) ([\w$]+)/m.exec(brief.signatures.join("\n"))?.[1];
  const call = name ? `${name}(ARGUMENTS)` : "CALL";
  const [gives, refuses] =
    style.runner === "pytest"
      ? [
          `def test_what_it_gives():\n    assert ${call} == VALUE`,
          `def test_what_it_refuses():\n    with pytest.raises(ERROR):\n        ${call}`,
        ]
      : [
          `${style.testWord}("what it gives", () => {\n  expect(${call}).toEqual(VALUE);\n});`,
          `${style.testWord}("what it refuses", () => {\n  expect(() => ${call}).toThrow(ERROR);\n});`,
        ];
  const mark = style.runner === "pytest" ? "#" : "//";
  const { errors = [], values = [] } = Object.groupBy(criteria, ({ text }) =>
    OF_AN_ERROR.test(text) ? "errors" : "values",
  );
  const tagged = ([first]: readonly Criterion[], test: string): string[] =>
    first ? [`${mark} criterion ${first.number}\n${test}`] : [];
  const tests =
    criteria.length > 0 ? [...tagged(values, gives), ...tagged(errors, refuses)] : [gives];
  const text = [[...runner, ...subject].join("\n"), ...tests].join("\n\n");
  return `Start with these imports. Replace the words in capitals with real code.\n${fenced(text, brief.language)}`;
}
