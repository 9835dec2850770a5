import { createHash } from "node:crypto";
import type { ScoreReport } from "../score/report.ts";
import { matchFaults } from "./match-faults.ts";

/** A finding's id, by a fault's fingerprint. A fault that is not listed goes by its fingerprint. */
export type Aliases = ReadonlyMap<string, string>;

export interface IdentifiedReport {
  report: ScoreReport;
  aliases: Aliases;
}

/**
 * Says which finding each fault of a report is. No two faults get one id. A fault takes the first
 * of these that is free:
 * 1. the id of the same code in a neighbouring run, the nearest first;
 * 2. the id that its fingerprint has been an alias of;
 * 3. its fingerprint;
 * 4. a hash of that, when its fingerprint already names code that has moved on.
 */
export function identifyFaults(
  report: ScoreReport,
  neighbours: readonly IdentifiedReport[],
  known: Aliases,
): Aliases {
  const waiting = new Set(
    Object.values(report.files).flatMap(({ mutants }) => mutants.map(({ id }) => id)),
  );
  const taken = new Set<string>();
  const aliases = new Map<string, string>();
  function offer(idOf: (fingerprint: string) => string | undefined): void {
    for (const fingerprint of waiting) {
      const id = idOf(fingerprint);
      if (id === undefined || taken.has(id)) continue;
      taken.add(id);
      waiting.delete(fingerprint);
      if (id !== fingerprint) aliases.set(fingerprint, id);
    }
  }

  for (const neighbour of neighbours) {
    const matches = matchFaults(neighbour.report, report);
    offer((fingerprint) => {
      const there = matches.get(fingerprint);
      return there && (neighbour.aliases.get(there) ?? there);
    });
  }
  offer((fingerprint) => known.get(fingerprint));
  offer((fingerprint) => fingerprint);
  for (let round = 1; waiting.size > 0; round += 1) {
    offer((fingerprint) =>
      createHash("sha256").update(`${fingerprint} ${round}`).digest("hex").slice(0, 16),
    );
  }
  return aliases;
}
