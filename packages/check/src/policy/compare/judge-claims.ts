import type { Check } from "../claims/checks.ts";
import { pathKey, termsOf } from "../claims/fact.ts";
import { wording } from "../code/site.ts";
import { vocabularyOf } from "../collect/words.ts";
import type { Standing } from "../rules/smell.ts";
import { nameOf } from "../terms/inspect.ts";
import { show } from "../terms/show.ts";
import type { Step } from "../trace/step.ts";
import { causeSite, claimSite } from "./claim-sites.ts";
import { FATES, type Fate } from "./fates.ts";
import { wasMisspelt } from "./misspelt-claims.ts";
import { without } from "./leftovers.ts";
import { type LostClaim, gainedClaims, lostClaims } from "./lost-claims.ts";
import type { Reading } from "./reading.ts";
import { type Sides, type Suspicion, changedSite } from "./suspicion.ts";

/** What else the change did to a test, which bears on how a lost claim is read. */
interface Edit {
  /** New assertions that cannot fail. */
  emptied: Check[];
  gainedChecks: number;
  /** Calls that it did not make before, assertions apart. */
  gainedCalls: number;
  actsOtherwise: boolean;
  hasOtherRow: boolean;
  isRewritten: boolean;
}

const keyOf = ({ term }: Step): string => term.key;

/** One finding for each assertion, of the worst thing that befell its facts. */
export function judgeClaims(before: Reading, after: Reading, sides: Sides): Suspicion[] {
  const lost = Map.groupBy(lostClaims(before, after, sides.gains), ({ claim }) => claim.check);
  if (lost.size === 0) return [];
  const edit = editOf(before, after, lost.size);
  const written = wording(after.test.site);
  const running = new Set(after.checks.map(({ step }) => wording(step.site)));
  const order = Object.keys(FATES);

  return [...lost].flatMap(([{ step }, losses]): Suspicion[] => {
    const isUntouched = changedSite(step, sides.isKept) === undefined;
    const isStranded =
      isUntouched &&
      written.includes(wording(step.trail[0] ?? step.site)) &&
      !running.has(wording(step.site));
    const refined = (loss: LostClaim): LostClaim => {
      if (loss.fate !== "removed" && loss.fate !== "swapped") return loss;
      if (edit.emptied.length > 0) return { ...loss, fate: "vacuous" };
      return isStranded ? { claim: loss.claim, fate: "unreached" } : loss;
    };
    const [loss] = losses
      .map(refined)
      .sort((a, b) => order.indexOf(a.fate) - order.indexOf(b.fate));
    if (!loss || wasMisspelt(loss, after) || isSetUpDropped(loss, before, edit, sides)) return [];

    const { fate, claim, by } = loss;
    const now = fate === "vacuous" ? edit.emptied[0] : by?.check;
    const cause = now && causeSite(now, fate, sides.isOld);
    // Another row of a table may well take another branch.
    if (edit.hasOtherRow && (fate === "unreached" || (fate === "guarded" && !cause))) return [];
    const { root, path, demand } = claim.fact;
    return [
      {
        ...FATES[fate],
        message: `${FATES[fate].message}${fate === "changed" ? valuesOf(loss) : ""}`,
        standing: fate === "guarded" && !cause ? "explainable" : standingOf(loss, edit),
        test: after.test,
        words: new Set([...vocabularyOf([root, ...termsOf(demand)]).words, ...path]),
        field: path.findLast((step) => /^[a-z_]/i.test(step)),
        before: claimSite(step, claim.fact, sides.isKept),
        after: cause ?? (now && claimSite(now.step, by?.fact, sides.isOld)),
      },
    ];
  });
}

function editOf(before: Reading, after: Reading, lostChecks: number): Edit {
  const asserting = new Set(after.checks.map(({ step }) => step));
  const gainedCalls = without(after.test.steps, before.test.steps, keyOf).filter(
    (step) => step.kind === "call" && !asserting.has(step) && nameOf(step.term) !== "expect",
  ).length;
  const gained = gainedClaims(before, after).filter(({ fact }) => !fact.isSpare);
  const gainedChecks = new Set(gained.map(({ check }) => check)).size;
  const changedActions = [
    ...without(after.actions, before.test.steps, keyOf),
    ...without(before.actions, after.test.steps, keyOf),
  ];
  const rowOf = ({ test }: Reading): string => test.row.map(({ key }) => key).join();
  return {
    emptied: without(after.checks, before.checks, ({ step }) => keyOf(step)).filter(
      ({ facts }) => facts.length === 0,
    ),
    gainedChecks,
    gainedCalls,
    actsOtherwise: changedActions.length > 0,
    hasOtherRow: rowOf(before) !== rowOf(after),
    isRewritten: gainedCalls > 1 && gainedChecks >= Math.min(lostChecks, 2),
  };
}

/** A fixture or a helper that gets a test ready takes its own assertions along when another takes its place. */
function isSetUpDropped(
  { claim, by }: LostClaim,
  before: Reading,
  edit: Edit,
  { isKept }: Sides,
): boolean {
  const { site, trail, phase } = claim.check.step;
  if (by || !isKept(site)) return false;
  if (phase !== "test") return changedSite(claim.check.step, isKept) === undefined;
  const [helper] = trail;
  return (
    helper !== undefined &&
    edit.gainedCalls > 0 &&
    !isKept(helper) &&
    before.actions.some((step) => step.trail[0] === helper)
  );
}

/** Policy cannot tell whether other inputs call for another outcome. The strength gate can. */
function standingOf({ fate, claim, by, hasNewInputs }: LostClaim, edit: Edit): Standing {
  const isMoved: Partial<Record<Fate, boolean>> = {
    changed: hasNewInputs === true || edit.actsOtherwise,
    flipped: hasNewInputs === true || edit.actsOtherwise,
    swapped: edit.actsOtherwise || edit.isRewritten,
    removed: edit.isRewritten,
  };
  if (isMoved[fate]) return "note";
  if (fate === "removed" && edit.gainedChecks > 0) return "explainable";
  // That an object is there is all that is left to say of it when the field that was checked is gone.
  const isOfHolder =
    by !== undefined &&
    by.fact.path.length < claim.fact.path.length &&
    claim.check.facts.length === 1;
  return fate === "loosened" && isOfHolder ? "removable" : FATES[fate].standing;
}

function valuesOf({ claim, by }: LostClaim): string {
  if (by?.fact.demand.is !== claim.fact.demand.is || pathKey(by.fact) !== pathKey(claim.fact))
    return "";
  const [[old], [now]] = [termsOf(claim.fact.demand), termsOf(by.fact.demand)];
  return old && now ? ` It was ${show(old)}, and is ${show(now)}.` : "";
}
