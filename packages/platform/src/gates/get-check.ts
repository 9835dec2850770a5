import type { RunRow, Transaction } from "@proctor/db";
import { hasRole, type Viewer } from "../access/viewer.ts";
import { readHealOffer, type HealOffer } from "../heals/heal-offer.ts";
import { toRun, type Run } from "../runs/run.ts";
import type { FindingState } from "../triage/search-findings.ts";
import { mayBeAuthor } from "./accept-finding.ts";
import { needsApproval, storedIdOf } from "./check-result.ts";
import { latestCheck } from "./latest-check.ts";
import { readJudgement, type JudgedResult } from "./read-judgement.ts";
import { rivalOf, type Rival } from "./rival.ts";
import { withCheck } from "./with-check.ts";

export interface CheckView {
  /** Null until its static gates have run. */
  result: JudgedResult | null;
  /** For a pull request's blocking findings, by their ids in the report. */
  history: Record<string, { storedId: string; state: FindingState }>;
  /** How many findings of earlier commits it looked for and did not find. */
  gone: number;
  /** It stopped for a writer's approval, which has not come. */
  needsApproval: boolean;
  /** Which of its findings the viewer may accept. */
  mayAccept: "all" | "all but changed behaviours" | "none";
  /** A later check of its pull request. */
  newer: Run | null;
  rival: Rival | null;
  heal: HealOffer | null;
}

export function getCheck(viewer: Viewer, runId: string): Promise<CheckView> {
  return withCheck(viewer, "reader", runId, async (tx, run, role) => {
    const result = await readJudgement(tx, run);
    const latest = run.pullNumber === null ? null : await latestCheck(tx, run);
    let mayAccept: CheckView["mayAccept"] = "none";
    if (run.pullNumber !== null && hasRole(role, "admin"))
      mayAccept = (await mayBeAuthor(tx, viewer, run)) ? "all but changed behaviours" : "all";
    return {
      result,
      history: result ? await historyOf(tx, run, result) : {},
      gone: await tx.findingSpan.count({ where: { closedRunId: runId, goneReason: "removed" } }),
      needsApproval: await needsApproval(tx, run, result),
      mayAccept,
      newer: latest && latest.id !== runId ? toRun(latest, run.repository) : null,
      rival: await rivalOf(tx, run),
      heal: hasRole(role, "writer") ? await readHealOffer(tx, run) : null,
    };
  });
}

async function historyOf(
  tx: Transaction,
  { id: runId, repositoryId, pullNumber, number }: RunRow,
  { report }: JudgedResult,
): Promise<CheckView["history"]> {
  if (pullNumber === null) return {};
  const spans = await tx.findingSpan.findMany({
    where: {
      repositoryId,
      openedRun: { kind: "check", repositoryId, pullNumber, number: { lte: number } },
    },
    select: { findingId: true, openedRunId: true },
  });
  const byFinding = Map.groupBy(spans, ({ findingId }) => findingId);
  const entries = report.findings.flatMap(({ id, blocking }) => {
    const storedId = storedIdOf(id, pullNumber);
    const own = byFinding.get(storedId) ?? [];
    const opened = own.length > 1 ? "back" : "new";
    const state = own.some(({ openedRunId }) => openedRunId === runId) ? opened : "still";
    return blocking ? [[id, { storedId, state }] as const] : [];
  });
  return Object.fromEntries(entries);
}
