import type { Transaction } from "@proctor/db";
import { UNFINISHED } from "../runs/end-runs.ts";
import { toRun, type Run } from "../runs/run.ts";
import type { RunWithRepository } from "../runs/with-run.ts";
import { agentObstacles, type Obstacle } from "../tasks/obstacles.ts";

export interface HealOffer {
  obstacles: Obstacle[];
  /** The newest heal of this run's commit. */
  latest: Run | null;
}

/** Null for a run whose commit no heal can start from. Only writers may see it. */
export async function readHealOffer(
  tx: Transaction,
  run: RunWithRepository,
): Promise<HealOffer | null> {
  const hasBranch = (run.origin === "branch" || run.origin === "pull_request") && !run.fromFork;
  if (!hasBranch || run.commitSubject === null || UNFINISHED.includes(run.status)) return null;
  const latest = await tx.run.findFirst({
    where: { scoredRunId: run.id, kind: "heal" },
    orderBy: { number: "desc" },
  });
  return {
    obstacles: await agentObstacles(tx, "heal", run.repository),
    latest: latest && toRun(latest, run.repository),
  };
}
