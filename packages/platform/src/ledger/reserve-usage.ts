import type { Failure } from "@proctor/core";
import type { RunRow, Transaction } from "@proctor/db";
import { FIRST_RESERVATION_SECONDS, readBalance } from "./balance.ts";
import { hasBrokenTooOften } from "./breakdowns.ts";
import { lockLedger } from "./lock-ledger.ts";
import { monthOf } from "./month.ts";
import { takePlace } from "./places.ts";
import { refusal } from "./refusals.ts";

const AGENT_RUNS: Record<RunRow["kind"], number> = {
  score: 0,
  questions: 0,
  tests: 0,
  repair: 1,
  // A step towards a repair, which would otherwise count twice. Its time counts as minutes.
  draft: 0,
  check: 0,
  heal: 1,
  room: 1,
  fix: 1,
};

/** Reserves a run's first minute, or says which limit forbids it. Needs the repository locked. */
export async function reserveUsage(
  tx: Transaction,
  { organizationId, repositoryId, id: runId, kind }: RunRow,
  agentRuns = AGENT_RUNS[kind],
): Promise<Failure | null> {
  await lockLedger(tx, organizationId);
  const month = monthOf(new Date());
  const seconds = FIRST_RESERVATION_SECONDS;
  const repository = await tx.repository.findUniqueOrThrow({ where: { id: repositoryId } });
  const balance = await readBalance(tx, repository, month);
  if (balance.seconds < seconds) return refusal("minutes", month);
  if (balance.cappedSeconds < seconds) return refusal("cap", month);
  if (agentRuns > 0 && balance.agentRuns < agentRuns) return refusal("agentRuns", month);
  if (await hasBrokenTooOften(tx, organizationId, month)) return refusal("breakdowns", month);
  if (!(await takePlace(tx, repository))) return refusal("places", month);
  await tx.usageEntry.create({
    data: { organizationId, repositoryId, runId, month, kind: "reserved", seconds, agentRuns },
  });
  return null;
}
