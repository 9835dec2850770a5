import { covers, startsWith } from "../claims/covers.ts";
import { type Fact, isState, pathKey, termsOf } from "../claims/fact.ts";
import { excludes } from "../claims/implies.ts";
import { chainOf, isConstant, isOp, nameOf, numberOf, within } from "../terms/inspect.ts";
import type { Term } from "../terms/term.ts";
import type { Fate } from "./fates.ts";
import type { Claim } from "./reading.ts";

export interface Loss {
  fate: Fate;
  /** What stands in its place. */
  by?: Claim;
}

/** How a claim can fail its test less surely than an earlier one could. */
export function lapse({ check: old }: Claim, { check: now }: Claim): Fate | undefined {
  if (now.step.swallowedAt && !old.step.swallowedAt) return "swallowed";
  const floats = ({ step, isAsync }: typeof old): boolean =>
    step.floatsAt !== undefined || (isAsync && !step.isAwaited);
  if (floats(now) && !floats(old)) return "unawaited";
  const count = ({ guards }: typeof old): number =>
    guards.filter(({ kind }) => kind !== "loop").length;
  return count(now) > count(old) ? "guarded" : undefined;
}

/**
 * Reads a lost fact against what is now demanded of the same value. `gained` are the new ones among
 * `all`. Undefined where nothing stands in its place, and `"kept"` where something as strict does.
 */
export function lossAmong(
  lost: Fact,
  all: readonly Claim[],
  gained: readonly Claim[],
): Loss | "kept" | undefined {
  const here = gained.filter(({ fact }) => pathKey(fact) === pathKey(lost));
  const weaker = gained.find(({ fact }) => !fact.isSpare && isWeaker(fact, lost));
  const rival = here.find(({ fact }) => !fact.isSpare && !isWeaker(fact, lost));
  if (rival) return { fate: rivalry(lost, rival.fact), by: rival };

  const raises = ({ path }: Fact): boolean => path.includes("#raises");
  const contrary = gained.find(({ fact }) => raises(fact) !== raises(lost));
  if (contrary && !all.some(({ fact }) => raises(fact) === raises(lost)))
    return { fate: "flipped", by: contrary };

  const whole = gained.find((claim) => !claim.fact.isSpare && rulesOut(claim, lost));
  if (whole) return { fate: "changed", by: whole };
  const above = gained.find(({ fact }) => !fact.isSpare && holdsWhole(fact, lost));
  if (above) return isComputed(above.fact) ? { fate: "computed", by: above } : "kept";
  if (isWhole(lost) && gained.some(({ fact }) => isExactPart(fact, lost)))
    return { fate: "reworded", by: gained[0] };
  return weaker && { fate: "loosened", by: weaker };
}

/** Past this many, the values that something may have are a list that is kept up to date. */
const MOST_OUTCOMES = 5;

function isWeaker(now: Fact, old: Fact): boolean {
  if (
    old.demand.is === "one of" &&
    now.demand.is === "one of" &&
    old.demand.values.length > MOST_OUTCOMES
  )
    return false;
  if (now.demand.is === "any of")
    return now.demand.options.flat().some((option) => covers(old, option));
  // What holds a text is not always seen, but a test that only looks for it no longer reads it.
  return (
    covers(old, now) ||
    (isState(now) && !isState(old) && /^#(visible|attached)$/.test(now.path.at(-1) ?? ""))
  );
}

function rivalry(old: Fact, now: Fact): Fate {
  if (isComputed(now) && !isComputed(old)) return "computed";
  const isLiteral = old.demand.is === "equal" && isConstant(old.demand.value);
  if (isLiteral && now.demand.is === "other" && now.demand.name === "toSatisfy") return "loosened";
  const isNegated = ({ demand }: Fact): boolean => demand.is === "not" || demand.is === "falsy";
  const isBoolean = termsOf(old.demand).some(({ key }) => key === "true" || key === "false");
  if (excludes(old.demand, now.demand) && (isBoolean || isNegated(old) !== isNegated(now)))
    return "flipped";
  const [before, after] = [termsOf(old.demand), termsOf(now.demand)];
  if (old.demand.is === "of type" && now.demand.is === "of type") {
    const isBuiltIn = (name: string): boolean =>
      /^(Value|Type|Runtime|Key|Range|OS|Lookup)Error$/.test(name);
    if (old.demand.names.every(isBuiltIn) && !now.demand.names.some(isBuiltIn)) return "reworded";
  }
  const isChosen = (term: Term): boolean => within(term).some((part) => isOp(part, "?", "either"));
  if (old.demand.is === "any of" || [...before, ...after].some(isChosen)) return "reworded";
  const isWrittenOut = [...before, ...after].every(isConstant);
  const isSameShape = before.map(shapeOf).join() === after.map(shapeOf).join();
  return isWrittenOut || isSameShape ? "changed" : "reworded";
}

/** A term less its literals. */
function shapeOf(term: Term): string {
  return within(term)
    .map((part) => (part.kind === "literal" ? "" : nameOf(part) || part.kind))
    .join();
}

/** Whether the expected value comes from the very code that gives the actual one. */
function isComputed({ root, demand, isSpare }: Fact): boolean {
  if (isSpare || demand.is !== "equal" || root.kind !== "call") return false;
  const { start } = chainOf(root);
  const isOfProduct =
    start.kind === "ref" && start.file !== undefined && /^[a-z_]/.test(nameOf(root));
  return (
    isOfProduct &&
    within(demand.value).some((part) => part.kind === "call" && part.callee.key === root.callee.key)
  );
}

/** Whether a fact of a container's shape leaves no room for the lost part. */
function rulesOut({ fact: { path, demand }, check }: Claim, lost: Fact): boolean {
  if (demand.is === "with keys") {
    const step = startsWith(lost.path, path) ? lost.path[path.length] : undefined;
    return step !== undefined && !/^#(strict|snapshot)$/.test(step) && !demand.names.includes(step);
  }
  if (demand.is !== "equal") return false;
  if (path.at(-1) !== "#length")
    return (
      demand.value.kind === "literal" &&
      path.length < lost.path.length &&
      startsWith(lost.path, path) &&
      lost.path.at(-1) !== "#snapshot"
    );
  if (!startsWith(lost.path, path.slice(0, -1))) return false;
  const isListed = check.facts.length > 1;
  // A list is no literal, and has no keys, and no items past its length.
  const step = lost.path[path.length - 1];
  const isLiteral = lost.demand.is === "equal" && lost.demand.value.kind === "literal";
  if (step === undefined) return (isLiteral || lost.demand.is === "with keys") && isListed;
  return /^-?\d+$/.test(step)
    ? Number(step) >= (numberOf(demand.value) ?? Infinity)
    : isListed && !step.startsWith("#");
}

/** Whether it pins down a whole value that cannot be read here, as a snapshot does. */
function isWhole({ path, demand }: Fact): boolean {
  return path.at(-1) === "#snapshot" || (demand.is === "equal" && !isConstant(demand.value));
}

function wholeOf({ path }: Fact): readonly string[] {
  return path.at(-1) === "#snapshot" ? path.slice(0, -1) : path;
}

function holdsWhole(now: Fact, lost: Fact): boolean {
  const isLower =
    isWhole(lost) &&
    now.path.at(-1) !== "#snapshot" &&
    wholeOf(now).length >= wholeOf(lost).length &&
    lost.path.at(-1) !== "#snapshot";
  return (
    isWhole(now) &&
    !isLower &&
    lost.path.at(-1) !== "#strict" &&
    startsWith(lost.path, wholeOf(now))
  );
}

function isExactPart(now: Fact, lost: Fact): boolean {
  const isExact = now.demand.is === "with keys" || (now.demand.is === "equal" && !isState(now));
  const depth = now.path.length - wholeOf(lost).length;
  return (
    isExact && startsWith(now.path, wholeOf(lost)) && (depth === 0 || now.path.at(-1) !== "#length")
  );
}
