import type { Shard } from "@proctor/core";
import { readHeartbeats } from "@proctor/queue";
import { withAttempt, type Attempt } from "./attempt.ts";
import { dispatchSoon } from "./dispatch-steps.ts";

const MOST_SHARDS = 8;

/**
 * Makes the step the first of several shards, which it returns, and queues the others. There are no
 * more than there are workers, so with one worker nothing changes.
 */
export async function splitStep(attempt: Attempt, wanted: number): Promise<Shard | undefined> {
  const workers = await readHeartbeats().catch(() => []);
  const count = Math.min(wanted, workers.length, MOST_SHARDS);
  if (count < 2) return undefined;
  const shard = await withAttempt(attempt, async (tx, step) => {
    if (step.shards > 1) return { index: step.shard, count: step.shards };
    const { organizationId, runId, kind } = step;
    await tx.step.update({ where: { id: step.id }, data: { shards: count } });
    const others = Array.from({ length: count - 1 }, (_, index) => index + 2);
    await tx.step.createMany({
      data: others.map((shard) => ({ organizationId, runId, kind, shard, shards: count })),
    });
    return { index: 1, count };
  });
  await dispatchSoon(attempt.organizationId);
  return shard;
}
