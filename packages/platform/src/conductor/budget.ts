import { NO_MODEL_USAGE, addUsage, type ModelUsage } from "@proctor/core";
import type { RepositoryRow, Transaction } from "@proctor/db";
import { monthOf } from "../ledger/month.ts";
import { UNFINISHED } from "../runs/end-runs.ts";
import { agentObstacles, type Obstacle } from "../tasks/obstacles.ts";
import { readConductor, type ConductorSettings } from "./settings.ts";

export type Budget = { dollars: number; tokens: number };

export const RAISE_THE_BUDGET = "An admin can raise it in the conductor's settings.";
export const MONTH_IS_SPENT = "This month's budget for rooms is spent, or held by runs under way.";

/**
 * What a month's rooms and fixes have spent, and what is left of its budget. A run counts in the month
 * that it was accepted in, and holds all of its own budget until it ends, so runs at once cannot overspend.
 */
export async function readMonth(
  tx: Transaction,
  repositoryId: string,
  { monthDollars, monthTokens }: ConductorSettings,
  besides?: { id: string; createdAt: Date },
): Promise<{ spent: ModelUsage; left: Budget }> {
  const time = besides?.createdAt ?? new Date();
  const rows = await tx.roomRun.findMany({
    where: { run: { repositoryId, createdAt: { gte: monthOf(time), lt: monthOf(time, 1) } } },
    select: { runId: true, usage: true, budget: true, run: { select: { status: true } } },
  });
  const left = { dollars: monthDollars, tokens: monthTokens };
  let spent = NO_MODEL_USAGE;
  for (const row of rows.filter(({ runId }) => runId !== besides?.id)) {
    const usage = row.usage as ModelUsage;
    const held = UNFINISHED.includes(row.run.status) ? (row.budget as Budget | null) : null;
    spent = addUsage(spent, usage);
    left.dollars -= Math.max(usage.dollars, held?.dollars ?? 0);
    left.tokens -= Math.max(usage.inputTokens + usage.outputTokens, held?.tokens ?? 0);
  }
  return { spent, left };
}

/** Less than the least that a run's budget can be set to. */
export function isSpent({ dollars, tokens }: Budget): boolean {
  return dollars < 0.01 || tokens < 1000;
}

export async function roomObstacles(
  tx: Transaction,
  kind: "room" | "fix",
  repository: RepositoryRow,
): Promise<Obstacle[]> {
  const { settings } = await readConductor(tx, repository.id);
  const { left } = await readMonth(tx, repository.id, settings);
  const spent: Obstacle[] = isSpent(left)
    ? [{ kind: "budget", text: `${MONTH_IS_SPENT} ${RAISE_THE_BUDGET}` }]
    : [];
  return [...(await agentObstacles(tx, kind, repository)), ...spent];
}
