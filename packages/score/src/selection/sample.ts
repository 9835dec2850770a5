import { createHash } from "node:crypto";
import type { Fault } from "../faults/fault.ts";

/**
 * A random order, of which any first part is a fair sample. It depends only on the seed and the
 * faults' ids, so edits elsewhere barely change it.
 */
export function shuffled(faults: readonly Fault[], seed = "0"): Fault[] {
  return faults
    .map((fault) => ({
      fault,
      lot: createHash("sha256").update(`${seed} ${fault.id}`).digest("hex"),
    }))
    .sort((a, b) => (a.lot < b.lot ? -1 : 1))
    .map(({ fault }) => fault);
}

/** Keeps the order within each part. */
export function changedFirst(
  faults: readonly Fault[],
  isChanged: (fault: Fault) => boolean,
): Fault[] {
  return [...faults.filter(isChanged), ...faults.filter((fault) => !isChanged(fault))];
}
