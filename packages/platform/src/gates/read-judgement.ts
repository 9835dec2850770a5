import { BEHAVIOUR_CHANGED, type CheckReport } from "@proctor/core";
import type { RunRow, Transaction } from "@proctor/db";
import { queueEntryOf } from "@proctor/github";
import { found } from "../access/errors.ts";
import { toFindingSummary } from "../triage/finding-summary.ts";
import { readCheckResult, storedIdOf, type CheckResult } from "./check-result.ts";
import { judge, type Judgement, type Settlement } from "./judgement.ts";
import { latestCheck } from "./latest-check.ts";

/** GitHub builds at most this many groups of a queue at once. */
const LONGEST_QUEUE = 100;

export type JudgedResult = Omit<CheckResult, "report"> & { report: Judgement };

/** A merge group takes over what is settled in the pull requests that it holds. */
export async function readJudgement(tx: Transaction, run: RunRow): Promise<JudgedResult | null> {
  const result = await readCheckResult(tx, run);
  if (!result) return null;
  if (run.origin === "pull_request")
    return { ...result, report: judge(result.report, await settledIn(tx, run, result.report)) };

  const settled = new Map<string, Settlement>();
  for (const pullNumber of await pullRequestsIn(tx, run)) {
    const check = await latestCheck(tx, { ...run, pullNumber });
    const own = check && (await readCheckResult(tx, check));
    if (!own) continue;
    for (const [id, settlement] of await settledIn(tx, check, own.report))
      settled.set(id, settlement);
  }
  return { ...result, report: judge(result.report, settled) };
}

async function settledIn(
  tx: Transaction,
  { repositoryId, pullNumber, approvedBy }: RunRow,
  { findings }: CheckReport,
): Promise<Map<string, Settlement>> {
  const blocking = findings.filter((finding) => finding.blocking);
  const idOf = ({ id }: { id: string }): string => storedIdOf(id, found(pullNumber));
  const rows = await tx.finding.findMany({
    where: { repositoryId, id: { in: blocking.map(idOf) }, dismissal: "accepted" },
  });
  const acceptances = new Map(rows.map((row) => [row.id, toFindingSummary(row).dismissal]));
  const settled = new Map<string, Settlement>();
  for (const finding of blocking) {
    const acceptance = acceptances.get(idOf(finding));
    if (acceptance) settled.set(finding.id, { ...acceptance, kind: "accepted" });
    else if (approvedBy !== null && finding.rule === BEHAVIOUR_CHANGED)
      settled.set(finding.id, { kind: "approved", by: approvedBy });
  }
  return settled;
}

/** A group's own, then those of the groups that it is built on. */
async function pullRequestsIn(tx: Transaction, group: RunRow): Promise<number[]> {
  const numbers: number[] = [];
  let entry = queueEntryOf(group.branch ?? "");
  while (entry && numbers.length < LONGEST_QUEUE) {
    numbers.push(entry.pullNumber);
    const ahead = await tx.run.findFirst({
      where: { repositoryId: group.repositoryId, origin: "merge_group", commitSha: entry.parent },
    });
    entry = queueEntryOf(ahead?.branch ?? "");
  }
  return numbers;
}
