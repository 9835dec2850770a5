import {
  camel,
  chainOf,
  dotted,
  isConstant,
  nameOf,
  numberOf,
  optionOf,
  receiverOf,
} from "../terms/inspect.ts";
import { type Call, type Term, call, dict, lit, ref } from "../terms/term.ts";
import { type Guard, type Step, isFailure, lastCall } from "../trace/step.ts";
import { EXPECTS_AN_ERROR } from "../trace/with-blocks.ts";
import { closenessFacts, conditionFacts } from "./conditions.ts";
import { closeFacts, equalFacts, isPattern, matchDemand } from "./expected.ts";
import { type Fact, NO, YES, below, fact, opposite, spare } from "./fact.ts";
import { isLocator, isQuery } from "./locators.ts";
import { matchingFacts } from "./matchers.ts";
import { isPageMatcher } from "./page-matchers.ts";
import { raisedFacts } from "./raising.ts";
import { assertMatching, expectMatching } from "./spellings.ts";
import { subjectOf } from "./subjects.ts";

export const ASSERTION_COUNT = ref(["expect", "assertions"]);
const EXPECTS_A_WARNING = /^(warns|deprecated_call|assertWarns(Regex)?|assertLogs)$/;

/** An assertion where a test makes it. One with no facts cannot fail. */
export interface Check {
  step: Step;
  facts: Fact[];
  guards: readonly Guard[];
  /** Whether it can fail the test only if it is waited for. */
  isAsync: boolean;
}

export function checkAt(step: Step): Check | undefined {
  const last = step.guards.at(-1);
  if (isFailure(step)) {
    if (last?.kind !== "if") return undefined;
    // What a helper or a callback throws is seldom what a test is about.
    const facts = conditionFacts(last.term, false);
    const isIncidental =
      step.trail.length + step.hosts.length > 0 &&
      step.kind === "throw" &&
      nameOf(step.term) !== "AssertionError";
    return {
      step,
      facts: isIncidental ? spare(facts) : facts,
      guards: step.guards.slice(0, -1),
      isAsync: false,
    };
  }
  const facts = factsAt(step)?.filter(({ root }) => !isConstant(root));
  return facts && { step, facts, guards: step.guards, isAsync: isAsync(step) };
}

function isAsync({ term, site }: Step): boolean {
  if (term.kind !== "call") return false;
  const names = chainOf(term).links.map(({ name }) => camel(name));
  if (names.some((name) => /^(resolves|rejects|poll|toPass|element)$/.test(name))) return true;
  const matching = expectMatching(term, true);
  const isOfPage =
    matching && (isLocator(matching.actual) || /page$/i.test(nameOf(matching.actual)));
  return (
    Boolean(isOfPage) &&
    (!site.file.isPython || site.file.text.includes("async_api")) &&
    isPageMatcher(matching?.matcher ?? "")
  );
}

function factsAt(step: Step): Fact[] | undefined {
  const { kind, term } = step;
  if (kind === "assert") return conditionFacts(term);
  if (kind === "rows" && term.kind === "list")
    return term.items.map((value) =>
      fact({ root: ref(["params"]), path: [] }, { is: "containing", value }),
    );
  if (kind === "raises" && term.kind === "op" && term.args[0])
    return raisedFacts(below(subjectOf(term.args[0]), "#raises"), term.args[1]);
  if (kind !== "call" && kind !== "read") return undefined;
  const matching = expectMatching(term, kind === "call");
  if (matching) return matching.matcher === "toPass" ? [] : matchingFacts(matching);
  if (term.kind !== "call") return undefined;
  const asserted = assertMatching(term);
  if (asserted) return matchingFacts(asserted);
  return blockFacts(term, step) ?? namedFacts(term, step) ?? impliedFacts(term);
}

/** `with pytest.raises(…)`, its unittest and warning kin, and their forms that take a function. */
function blockFacts(term: Call, { inner }: Step): Fact[] | undefined {
  const name = nameOf(term);
  const isWarning = EXPECTS_A_WARNING.test(name);
  if (!isWarning && !EXPECTS_AN_ERROR.test(name)) return undefined;
  const [type, ...rest] = term.args;
  const message = /Regexp?$|Message$/.test(name) ? rest.shift() : optionOf(term, "match");
  const [callee, ...args] = rest;
  const done =
    callee && callee.kind !== "op" ? call(callee, args) : (callee ?? lastCall(inner ?? []));
  if (!done) return [];
  const subject = subjectOf(done.kind === "op" && done.op === "=" ? (done.args[0] ?? done) : done);
  return raisedFacts(below(subject, isWarning ? "#warns" : "#raises"), type, message);
}

/** Assertions that only their names give away, such as `assert_frame_equal` and supertest's `expect`. */
function namedFacts(term: Call, { isStatement }: Step): Fact[] | undefined {
  const [name, receiver, [first, second, third]] = [
    camel(nameOf(term)),
    receiverOf(term),
    term.args,
  ];
  const count = { root: ASSERTION_COUNT, path: ["#length"] };
  if (/\bexpect\.assertions$/.test(dotted(term)) && first) return equalFacts(count, first);
  if (/\bexpect\.hasAssertions$/.test(dotted(term)))
    return [fact(count, { is: "above", value: lit(0), isStrict: true })];
  if (!first) return undefined;
  if (name === "expect" && receiver?.kind === "call")
    return responseFacts(receiver, first, second && !isCallback(second) ? second : undefined);
  if (!isStatement || !/^assert[A-Z]/.test(name)) return undefined;
  if (second && /^assert(Not)?Regex$/.test(name)) {
    const matches = fact(subjectOf(first), matchDemand(second, true));
    return [name.includes("Not") ? opposite(matches) : matches];
  }
  if (second && /^assert(Array)?AlmostEquals?$/.test(name)) {
    const absolute = numberOf(optionOf(term, "delta"));
    if (absolute !== undefined)
      return equalFacts(subjectOf(first), second, { tolerance: { absolute, relative: 0 } });
    return closeFacts(
      subjectOf(first),
      second,
      optionOf(term, "places") ?? optionOf(term, "decimal") ?? third,
      7,
    );
  }
  if (second && /^assert(Allclose|Close|FrameEqual|SeriesEqual)$/.test(name))
    return closenessFacts(term, 1e-7);
  const given = term.named.size > 0 ? [...term.args, dict(term.named)] : term.args;
  const isOnObject =
    receiver !== undefined && receiver.kind !== "instance" && nameOf(term).includes("_");
  return [
    fact(subjectOf(isOnObject ? receiver : first), {
      is: "other",
      name,
      args: given.slice(isOnObject ? 0 : 1),
    }),
  ];
}

/** supertest takes a last argument to call once the response is in, such as the test's own `done`. */
function isCallback(term: Term): boolean {
  return (term.kind === "op" && term.op === "=>") || term.key === ref(["testContext"]).key;
}

function responseFacts(receiver: Term, first: Term, second: Term | undefined): Fact[] {
  let request = receiver;
  while (nameOf(request) === "expect") request = receiverOf(request) ?? lit(null);
  const response = subjectOf(request);
  const demand = (path: string[], value: Term): Fact[] =>
    isPattern(value)
      ? [fact(below(response, ...path), matchDemand(value, true))]
      : equalFacts(below(response, ...path), value);
  if (numberOf(first) !== undefined)
    return [...demand(["status"], first), ...(second ? demand(["body"], second) : [])];
  return second ? demand(["headers", first.key], second) : demand(["body"], first);
}

/** Finding or waiting for an element fails where it is missing, as an assertion would. */
function impliedFacts(term: Call): Fact[] | undefined {
  const [name, receiver] = [camel(nameOf(term)), receiverOf(term)];
  if (isQuery(term) && !name.startsWith("query")) return spare(conditionFacts(term));
  if (name !== "waitFor" || !receiver || !isLocator(receiver)) return undefined;
  const state = optionOf(term, "state")?.key ?? '"visible"';
  const subject = below(subjectOf(receiver), /tached/.test(state) ? "#attached" : "#visible");
  return spare([fact(subject, { is: "equal", value: /hidden|detached/.test(state) ? NO : YES })]);
}
