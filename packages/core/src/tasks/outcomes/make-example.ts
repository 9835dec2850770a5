import { shortHash } from "../../findings/short-hash.ts";
import {
  type Call,
  type Example,
  type Import,
  type Outcome,
  exampleSchema,
} from "../../questions/call.ts";
import type { Question } from "../../questions/question.ts";
import type { Language } from "../../score/report.ts";
import { guessModule } from "../module-names.ts";
import type { Declared } from "./declared-names.ts";
import { parseOutcomeWithVerb } from "./parse-outcome.ts";
import { scanExpression } from "./scan-expression.ts";
import { PYTHON_LIBRARY, isStandardName } from "./standard-names.ts";

/** Where the names in a typed criterion come from. */
export interface Scope {
  language: Language;
  path: string;
  module: string;
  declared: ReadonlyMap<string, Declared>;
}

export type RunnableQuestion = Pick<
  Question,
  "id" | "path" | "language" | "call" | "outcomes" | "faults"
>;

/** The answer to a question, as an example. An outcome that was not offered may need more imports. */
export function exampleFor(question: RunnableQuestion, outcome: Outcome, scope?: Scope): Example {
  const { id, path, language, call, faults } = question;
  const example = { id, path, call, outcome, faults };
  if (question.outcomes.some((offered) => isSameOutcome(offered, outcome))) return example;

  const taken = new Set(call.imports.map((each) => each.as));
  const setupWords = new Set(
    call.setup
      .join("\n")
      .match(/^[\p{ID_Continue}$ ,]+(?==)/gmu)
      ?.flatMap((names) => names.split(/[ ,]+/)),
  );
  const names = namesIn(outcome, language).filter(
    (name) => !taken.has(name) && !setupWords.has(name),
  );
  const from = scope ?? { language, path, module: moduleOf(question), declared: new Map() };
  return { ...example, call: { ...call, imports: [...call.imports, ...importsOf(names, from)] } };
}

/** Reads `fee(720) returns 2400`. A sentence that only looks so, with a word for a value, is none. */
export function typedExample(text: string, scope: Scope): Example | undefined {
  const { language, path, declared } = scope;
  const source = text.replace(/^`/, "");
  const subject = scanExpression(source, language);
  if (!subject) return undefined;
  const outcome = parseOutcomeWithVerb(source.slice(subject.end).replace(/^`?\s*/, ""), language);
  const value = outcome?.kind === "returns" ? scanExpression(outcome.value, language) : undefined;
  const isKnown = (name: string): boolean => declared.has(name) || isStandardName(name, language);
  const used = [...subject.names, ...(value?.names ?? [])];
  if (!outcome || used.some(({ name, isPlain }) => isPlain && !isKnown(name))) return undefined;
  // `fee raises ValueError` and `fee() returns 0` with no word of the module say too little to run.
  if (!subject.code.includes("(") || subject.names.length === 0) return undefined;

  const callee = /^([^(.\s]+)\(.*\)$/.exec(subject.code)?.[1] ?? "";
  const expression = declared.get(callee)?.isAsync ? `await ${subject.code}` : subject.code;
  const names = [...subject.names.map(({ name }) => name), ...namesIn(outcome, language)];
  const call: Call = { imports: importsOf(names, scope), setup: [], expression };
  const id = shortHash([path, expression, outcome], 12);
  return exampleSchema.safeParse({ id, path, call, outcome, faults: [] }).data;
}

export function isSameOutcome(a: Outcome, b: Outcome): boolean {
  if (a.kind === "returns") return b.kind === "returns" && a.value === b.value;
  return (
    b.kind === "raises" && a.error === b.error && a.message === b.message && a.isAny === b.isAny
  );
}

function namesIn(outcome: Outcome, language: Language): string[] {
  const code = outcome.kind === "returns" ? outcome.value : outcome.error;
  return scanExpression(code, language)?.names.map(({ name }) => name) ?? [];
}

function importsOf(names: readonly string[], { language, module, declared }: Scope): Import[] {
  return [...new Set(names)].flatMap((name) => {
    const own = declared.get(name);
    if (own) return [{ module, name: own.isDefault ? "default" : name, as: name }];
    if (isStandardName(name, language)) return [];
    const home = language === "python" ? PYTHON_LIBRARY.get(name) : undefined;
    return [
      home === "*"
        ? { module: name, name: "*", as: name }
        : { module: home ?? module, name, as: name },
    ];
  });
}

/** The name by which the question's own call imports its file, where it does. */
function moduleOf({ path, language, call }: RunnableQuestion): string {
  const guess = guessModule(path, language);
  const modules = call.imports.map(({ module }) => module);
  return modules.find((module) => `.${guess}`.endsWith(`.${module}`)) ?? guess;
}
