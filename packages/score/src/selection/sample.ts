import { createHash } from "node:crypto";
import type { Fault } from "../faults/fault.ts";

/** A random sample that depends only on the seed and the faults' ids, so edits elsewhere barely change it. */
export function sample(faults: readonly Fault[], size: number, seed: string): Fault[] {
  const chosen = new Set(
    faults
      .map((fault) => ({
        fault,
        lot: createHash("sha256").update(`${seed} ${fault.id}`).digest("hex"),
      }))
      .sort((a, b) => (a.lot < b.lot ? -1 : 1))
      .slice(0, size)
      .map(({ fault }) => fault),
  );
  return faults.filter((fault) => chosen.has(fault));
}
