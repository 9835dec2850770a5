import type { MutantStatus, ScoreReport } from "@proctor/core";
import * as fc from "fast-check";
import { mutant, reportOf } from "./reports.ts";

const FAULTS = { "a.py": ["a1", "a2"], "b.py": ["b1"] };
const STATUSES = ["Survived", "NoCoverage", "Killed", "Timeout", "Pending", "Ignored"] as const;

interface RunPlan {
  wholeRepository: boolean;
  files: Record<string, "scored" | "skipped" | "absent">;
  faults: Record<string, MutantStatus | "absent">;
}

type Sighting = "missed" | "caught" | "removed" | "unexamined";

const fileFate = fc.constantFrom("scored", "scored", "scored", "skipped", "absent");
const faultFate = fc.constantFrom(...STATUSES, "Survived", "absent");
const runPlan: fc.Arbitrary<RunPlan> = fc.record({
  wholeRepository: fc.boolean(),
  files: fc.record({ "a.py": fileFate, "b.py": fileFate }),
  faults: fc.record({ a1: faultFate, a2: faultFate, b1: faultFate }),
});

/** Runs in commit order, some of them partial, and the order in which they finish. */
export const histories = fc.array(runPlan, { minLength: 1, maxLength: 7 }).chain((plans) =>
  fc.record({
    plans: fc.constant(plans),
    finishing: fc.shuffledSubarray([...plans.keys()], { minLength: plans.length }),
  }),
);

export function reportOfPlan({ wholeRepository, files, faults }: RunPlan): ScoreReport {
  const having = (fate: string) => Object.entries(FAULTS).filter(([path]) => files[path] === fate);
  const mutantsOf = (id: string) =>
    !faults[id] || faults[id] === "absent" ? [] : [mutant(id, faults[id], { mutatorName: id })];
  return reportOf(
    Object.fromEntries(having("scored").map(([path, ids]) => [path, ids.flatMap(mutantsOf)])),
    { wholeRepository, skippedFiles: having("skipped").map(([path]) => ({ path, reason: "" })) },
  );
}

/** The lifecycle as it is defined, with no spans: each run's `id state [reason]` lines. */
export function expectedStates(plans: RunPlan[]): string[][] {
  const [open, ever] = [new Set<string>(), new Set<string>()];
  function advance(id: string, seen: Sighting): string[] {
    if (seen === "unexamined") return [];
    if (seen !== "missed") return open.delete(id) ? [`${id} gone ${seen}`] : [];
    if (open.has(id)) return [`${id} still`];
    const state = ever.has(id) ? "back" : "new";
    open.add(id);
    ever.add(id);
    return [`${id} ${state}`];
  }
  return plans.map((plan) =>
    Object.entries(FAULTS).flatMap(([path, ids]) =>
      ids.flatMap((id) => advance(id, sighting(plan, path, id))),
    ),
  );
}

function sighting({ files, faults, wholeRepository }: RunPlan, path: string, id: string): Sighting {
  if (files[path] === "skipped") return "unexamined";
  if (files[path] === "absent") return wholeRepository ? "removed" : "unexamined";
  if (faults[id] === "absent") return "removed";
  if (faults[id] === "Survived" || faults[id] === "NoCoverage") return "missed";
  return faults[id] === "Killed" || faults[id] === "Timeout" ? "caught" : "unexamined";
}
