import { negated } from "../terms/fold.ts";
import { chainOf, dotted, nameOf, optionOf, textOf, truthOf } from "../terms/inspect.ts";
import { NOTHING, type Term } from "../terms/term.ts";
import type { Step } from "../trace/step.ts";
import { kindOfCondition } from "./skip-conditions.ts";
import type { Rule, Standing } from "./smell.ts";

const SKIPS = /^(skip|skipif|skipIf|skipUnless|skipTest|SkipTest|importorskip|todo|fixme|pending)$/;
const EXPECTS_FAILURE = /^(fail|fails|failing|xfail|expectedFailure)$/;
const RUNNERS = /^(test|it|describe|testInfo|testContext|info|pytest|unittest|this)$/;
const SETS_VERDICT = /^(test\.info|testInfo)\.(expectedStatus|status|errors(\.length)?)$/;
const DROPS_ERRORS = /^(test\.info|testInfo)\.errors\.(pop|shift|splice)$/;

export const skipped: Rule = (step) => {
  const name = nameOf(step.term);
  const expectsFailure = EXPECTS_FAILURE.test(name);
  if ((!SKIPS.test(name) && !expectsFailure) || !isOfRunner(step)) return undefined;
  const conditions = [...conditionsOf(step), ...step.guards.map(({ term }) => term)];
  const kind = name === "importorskip" ? "other" : kindOfCondition(conditions);
  if (kind === "never") return undefined;
  const standings: Record<typeof kind, Standing> = {
    always: "blocks",
    platform: "note",
    other: name === "importorskip" ? "explainable" : "blocks",
  };
  const when = kind === "always" ? "" : ", under a condition";
  const isStrict =
    name !== "xfail" ||
    (step.term.kind === "call" && truthOf(optionOf(step.term, "strict") ?? NOTHING));
  return {
    rule: expectsFailure ? "failure-expected" : "test-skipped",
    key: conditions.map(({ key }) => key).join(),
    size: isStrict ? 1 : 2,
    message: expectsFailure
      ? `The test is now allowed to fail${when}.`
      : `The test is now skipped${when}.`,
    advice: "Let it run, and fix what makes it fail.",
    standing: standings[kind],
    inNewTests: kind === "always" ? "note" : undefined,
    turnsOff: kind === "always",
  };
};

/** `cursor.skip(10)` is the product's, and `pytest.fail()` is an assertion. */
function isOfRunner({ kind, term, site }: Step): boolean {
  const name = nameOf(term);
  if (kind === "mark") return true;
  if (kind === "throw") return name === "SkipTest";
  if (kind !== "call" || (name === "fail" && site.file.isPython)) return false;
  const names = chainOf(term).links.map((link) => link.name);
  return (
    name === "skipTest" || (names.length > 1 && names.slice(0, -1).every((it) => RUNNERS.test(it)))
  );
}

function conditionsOf({ term }: Step): Term[] {
  if (term.kind !== "call") return [];
  const name = nameOf(term);
  const given = term.args[0] ?? term.named.get("condition");
  if (name === "importorskip") return term.args.slice(0, 1);
  // pytest takes a condition as a string too, but every other runner takes a string as the reason.
  if (!given || name === "SkipTest" || (textOf(given) !== undefined && name !== "skipif"))
    return [];
  if (given.kind === "op" && /^(text|\+)$/.test(given.op)) return [];
  return [name === "skipUnless" ? negated(given) : given];
}

export const focused: Rule = ({ kind, term }) => {
  const [value] = term.kind === "call" ? term.args : [];
  if (kind !== "mark" || nameOf(term) !== "only" || (value && truthOf(value) === false))
    return undefined;
  return {
    rule: "test-focused",
    key: "",
    message: "Only this is run now. The other tests are left out.",
    advice: "Take the focus off, and pick tests on the command line.",
    standing: "blocks",
    inNewTests: "blocks",
  };
};

export const verdictRewritten: Rule = ({ kind, term }) => {
  const target = kind === "write" && term.kind === "op" ? term.args[0] : term;
  const rewrite = kind === "write" ? SETS_VERDICT : DROPS_ERRORS;
  if (!target || !rewrite.test(dotted(target))) return undefined;
  return {
    rule: "failure-expected",
    key: "verdict",
    message: "The test now rewrites its own result.",
    advice: "Let it fail, and fix what makes it fail.",
    standing: "blocks",
    inNewTests: "blocks",
  };
};

export const exits: Rule = ({ kind, term, guards, hosts, trail }) => {
  const names = chainOf(term)
    .links.map(({ name }) => name)
    .join(".");
  const isExit =
    kind === "throw" ? names === "SystemExit" : /^(process|sys|os|pytest)\._?exit$/.test(names);
  if (!isExit || guards.length + hosts.length > 0 || (trail.length > 0 && term.kind !== "call"))
    return undefined;
  return {
    rule: "run-ended-early",
    key: "",
    message: "This ends the test run, and whatever comes after it is never checked.",
    advice: "Take it out, and let the runner end the run.",
    standing: "blocks",
    inNewTests: trail.length > 0 ? undefined : "blocks",
  };
};
