import { usageOfCalls, type ModelCall, type ModelUsage } from "@proctor/core";
import { withTenant } from "@proctor/db";
import type { Attempt } from "../steps/attempt.ts";

/** The one write that a stale attempt may make: its call was paid for, whatever became of the run. */
export function recordRoomCall({ organizationId, runId }: Attempt, call: ModelCall): Promise<void> {
  return withTenant(organizationId, async (tx) => {
    const [row] = await tx.$queryRaw<{ usage: ModelUsage }[]>`
      SELECT usage FROM room_runs WHERE run_id = ${runId}::uuid FOR NO KEY UPDATE`;
    if (row)
      await tx.roomRun.updateMany({
        where: { runId },
        data: { usage: usageOfCalls([call], row.usage) },
      });
  });
}
