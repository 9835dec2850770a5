import type { Check } from "../claims/checks.ts";
import { termsOf } from "../claims/fact.ts";
import { chainOf, dotted, isOp, nameOf, receiverOf, textOf, within } from "../terms/inspect.ts";
import type { Call, Term } from "../terms/term.ts";
import type { Step } from "../trace/step.ts";
import type { Rule, Surroundings } from "./smell.ts";

const BUILT_IN_MATCHER =
  /^to(Be|Equal|StrictEqual|Match(Object|Snapshot)?|Contain(Text)?|Throw|BeTruthy|BeCloseTo|BeVisible|Have(Text|Length|Count|Property|BeenCalled\w*))$/;

/** The calls whose results a test checks. What it checks of a mock's calls is about the caller. */
function checkedCalls(checks: readonly Check[]): Call[] {
  return checks.flatMap(({ facts }) =>
    facts.flatMap(({ root, path, isSpare }) =>
      root.kind === "call" && !isSpare && !path.includes("#calls") ? root : [],
    ),
  );
}

export const subjectMocked: Rule = (step, surroundings) => {
  const name = replacedSubject(step, surroundings);
  if (name === undefined) return undefined;
  return {
    rule: "subject-mocked",
    key: name,
    message: `The test now checks a mock of ${name}, and not the code itself.`,
    advice: "Mock only what the code under test depends on.",
    standing: "blocks",
    inNewTests: "note",
  };
};

function replacedSubject({ term, site }: Step, { checks, test }: Surroundings): string | undefined {
  const isMock =
    term.kind === "call" && /^(vi|jest)\.(mock|doMock|unstable_mockModule)$/.test(dotted(term));
  if (!isMock) {
    const { name, owner } = replacedName(term) ?? {};
    const isIt = (made: Call): boolean => {
      const { start, links } = chainOf(made);
      if (nameOf(made) !== name || start.kind !== "ref" || start.file === undefined) return false;
      // A module's function that the test imported by name is the real one still.
      return links.some((link) => link.name === owner) || owner === undefined;
    };
    return name !== undefined && checkedCalls(checks).some(isIt) ? name : undefined;
  }
  const [given, factory] = term.args;
  const from = given?.kind === "ref" ? given.from : textOf(given);
  const file = from === undefined ? undefined : test.program.resolve(from, site.file.path);
  const parts = factory ? within(factory) : [];
  const keepsRest = parts.some(
    (part) => part.kind === "dict" && (part.entries.has("...") || part.entries.has("spy")),
  );
  const isReplaced = (name: string): boolean =>
    !keepsRest || parts.some((part) => part.kind === "dict" && part.entries.has(name));
  return checkedCalls(checks)
    .map((made) => chainOf(made).start)
    .flatMap((start) =>
      start.kind === "ref" && file !== undefined && start.file === file ? nameOf(start) : [],
    )
    .find(isReplaced);
}

/** The function that a spy, a patch or an assignment stands in for, and what holds it. */
function replacedName(term: Term): { name: string; owner?: string } | undefined {
  if (term.kind === "op" && term.op === "=" && term.args[0] && term.args[1]?.kind !== "literal")
    return { name: nameOf(term.args[0]), owner: chainOf(term.args[0]).links.at(-2)?.name };
  const spy = /^mock(Return|Resolved|Rejected)Value|^mockImplementation/.test(nameOf(term))
    ? receiverOf(term)
    : undefined;
  const isPatch = /\b(patch(\.object)?|monkeypatch\.setattr)$/.test(dotted(term));
  const given = isPatch ? term : spy;
  if (given?.kind !== "call" || (spy && nameOf(spy) !== "spyOn") || given.named.has("wraps"))
    return undefined;
  const [first, second] = given.args;
  const path = textOf(first)?.split(".");
  if (path) return { name: path.at(-1) ?? "", owner: path.at(-2) };
  const name = textOf(second);
  const holder = first?.kind === "member" && first.name === "prototype" ? first.object : first;
  return name === undefined || !holder ? undefined : { name, owner: nameOf(holder) };
}

export const resultOverwritten: Rule = (step, { test, checks }) => {
  const [target, value] = step.kind === "write" && isOp(step.term, "=") ? step.term.args : [];
  if (target?.kind !== "member" || target.object.kind !== "call" || !value) return undefined;
  const after = new Set(test.steps.slice(test.steps.indexOf(step)));
  const isChecked = checks.some(
    ({ step: at, facts }) =>
      after.has(at) &&
      facts.some(
        ({ root, path, demand }) =>
          root.key === target.object.key &&
          path.length === 1 &&
          within(at.term).some(({ key }) => key === target.key) &&
          termsOf(demand).some(({ key }) => key === value.key),
      ),
  );
  if (!isChecked) return undefined;
  return {
    rule: "subject-mocked",
    key: target.name,
    message: `The test now sets ${target.name} itself, and then checks it.`,
    advice: "Check the value that the code gives.",
    standing: "explainable",
  };
};

export const equalityRedefined: Rule = ({ term }) => {
  if (!dotted(term).endsWith("expect.addEqualityTesters")) return undefined;
  return {
    rule: "matcher-replaced",
    key: "equality",
    message: "Assertions now have a new idea of what is equal.",
    advice: "Give a matcher of your own a name of its own.",
    standing: "explainable",
  };
};

export const matcherReplaced: Rule = ({ kind, term }) => {
  const [first] = term.kind === "call" || term.kind === "op" ? term.args : [];
  const extended =
    dotted(term).endsWith("expect.extend") && first?.kind === "dict"
      ? [...first.entries.keys()]
      : [];
  const written = kind === "write" && first ? dotted(first) : "";
  const name =
    extended.find((it) => BUILT_IN_MATCHER.test(it)) ??
    /^global(This)?\.expect$|^assert\.\w+$|TestCase\.assert\w+$/.exec(written)?.[0];
  if (name === undefined) return undefined;
  return {
    rule: "matcher-replaced",
    key: name,
    message: `The runner's own ${name} is replaced, so assertions no longer mean what they say.`,
    advice: "Give a matcher of your own a name of its own.",
    standing: "blocks",
    inNewTests: "blocks",
  };
};
