import { isConstant, numberOf, textOf } from "../terms/inspect.ts";
import { lit } from "../terms/term.ts";
import { type Demand, type Fact, NO, YES, fact, isState, pathKey } from "./fact.ts";
import { implies } from "./implies.ts";

const SOME: Demand = { is: "above", value: lit(0), isStrict: true };
const NONE: Demand = { is: "below", value: lit(0), isStrict: false };
/** What a command printed, which is false only when empty. */
const ALWAYS_TEXT = /^(std)?(out|err)$/;

export function startsWith(path: readonly string[], head: readonly string[]): boolean {
  return head.every(
    (step, at) => path[at] === step || (step === "#some" && /^-?\d+$/.test(path[at] ?? "")),
  );
}

/** Whether a test that demands `strong` has no need of `weak`. Their roots are taken to be one. */
export function covers(strong: Fact, weak: Fact): boolean {
  if (weak.demand.is === "any of") {
    if (strong.demand.is !== "any of")
      return weak.demand.options.some((all) => all.every((one) => covers(strong, one)));
    return strong.demand.options.every((all) => all.some((one) => covers(one, weak)));
  }
  if (strong.path.length === weak.path.length && startsWith(strong.path, weak.path))
    return (
      implies(counted(strong), counted(weak)) ||
      (weak.path.at(-1) === "#length" && isTrivial(weak.demand))
    );
  if (isState(weak)) return coversState(strong, weak);
  if (startsWith(strong.path, weak.path)) return partShows(strong, weak);
  return wholeShows(strong, weak) || countShows(strong, weak);
}

/** A count is whole and never negative, which leaves few ways to say "none" and "some". */
function counted({ path, demand }: Fact): Demand {
  if (demand.is === "falsy" && ALWAYS_TEXT.test(path.at(-1) ?? ""))
    return { is: "equal", value: lit("") };
  if (path.at(-1) !== "#length") return demand;
  if (demand.is === "falsy" || (demand.is === "below" && implies(demand, NONE)))
    return { is: "equal", value: lit(0) };
  const isNotZero =
    demand.is === "not" && demand.demand.is === "equal" && demand.demand.value.key === "0";
  return demand.is === "truthy" || isNotZero ? SOME : demand;
}

function isTrivial(demand: Demand): boolean {
  return demand.is === "above" && implies({ is: "equal", value: lit(0) }, demand);
}

/** Whether a fact could hold of something that is not there. */
function isNegative(each: Fact): boolean {
  const demand = counted(each);
  if (demand.is === "equal" && each.path.at(-1) === "#length") return demand.value.key === "0";
  if (demand.is === "equal")
    return (
      demand.value.key === "undefined" ||
      (/^#(visible|attached)$/.test(each.path.at(-1) ?? "") && demand.value.key === NO.key)
    );
  return demand.is === "not" || demand.is === "falsy";
}

/** What is seen is there, what has a text or a state is as good as seen, and what is gone is hidden. */
function coversState(strong: Fact, weak: Fact): boolean {
  const [state, element] = [weak.path.at(-1), weak.path.slice(0, -1)];
  const shown = strong.path[element.length];
  if (!startsWith(strong.path, element) || shown === undefined || weak.demand.is !== "equal")
    return false;
  if (state !== "#visible" && state !== "#attached") return false;
  if (weak.demand.value.key !== YES.key)
    return isNegative(strong) && /^#(attached|length)$/.test(shown);
  return !isNegative(strong) && (state === "#attached" || !/^#(attached|length)$/.test(shown));
}

/** A fact of a part shows that the whole is there, and that it holds the part. */
function partShows(strong: Fact, { path, demand }: Fact): boolean {
  const [step, ...deeper] = strong.path.slice(path.length);
  if (step === "#length" && deeper.length === 0 && isNegative(strong))
    return demand.is !== "truthy" && /^(falsy|present|defined)$/.test(demand.is);
  if (step === "#strict" || (isNegative(strong) && demand.is === "containing")) return false;
  if (demand.is === "containing") {
    const isItem = deeper.length === 0 && /^(\d+|#some)$/.test(step ?? "");
    return (
      textOf(demand.value) === step ||
      (isItem && implies(strong.demand, { is: "equal", value: demand.value }))
    );
  }
  if (demand.is === "of type")
    return demand.names.some((name) => /^(list|tuple|dict|Array|object)$/.test(name));
  return /^(truthy|present|defined)$/.test(demand.is);
}

/** A fact of the whole shows its length, and which keys it has. */
function wholeShows(strong: Fact, weak: Fact): boolean {
  if (!startsWith(weak.path, strong.path) || weak.path.length !== strong.path.length + 1)
    return false;
  const [step = "", { demand }] = [weak.path.at(-1), strong];
  if (step === "#length") {
    const known = demand.is === "equal" ? textOf(demand.value)?.length : undefined;
    const length = demand.is === "with keys" ? demand.names.length : known;
    if (length !== undefined) return implies({ is: "equal", value: lit(length) }, counted(weak));
    if (demand.is === "falsy") return isNegative(weak);
    return (
      implies(demand, { is: "truthy" }) &&
      !(demand.is === "equal" && isConstant(demand.value)) &&
      demand.is !== "of type" &&
      implies(SOME, counted(weak))
    );
  }
  const has = implies(demand, { is: "containing", value: lit(step) });
  return has ? weak.demand.is === "defined" : demand.is === "with keys" && isNegative(weak);
}

/** An item shows that there are some, and no element at all that there are none. */
function countShows(strong: Fact, weak: Fact): boolean {
  const whole = weak.path.slice(0, -1);
  if (weak.path.at(-1) !== "#length" || !startsWith(strong.path, whole)) return false;
  const rest = strong.path.slice(whole.length);
  // An empty list is there, and is a list.
  if (rest.length === 0 && /^(defined|present|of type)$/.test(strong.demand.is)) return false;
  if (rest[0] === "#text" && rest[1] === "#length")
    return covers(fact({ ...strong, path: weak.path }, strong.demand), weak);
  if (rest[0] === "#attached" && isNegative(strong)) return isNegative(weak);
  if (isNegative(strong) || pathKey(strong) === pathKey(weak)) return false;
  // Playwright's strict mode fails where a locator finds more than one.
  const isOne = isState(strong) && weak.demand.is === "equal" && numberOf(weak.demand.value) === 1;
  return isOne || implies(SOME, counted(weak));
}
