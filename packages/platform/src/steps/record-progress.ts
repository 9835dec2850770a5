import type { Progress } from "@proctor/core";
import { withAttempt, type Attempt } from "./attempt.ts";

export async function recordProgress(attempt: Attempt, progress: Progress): Promise<void> {
  await withAttempt(attempt, (tx) =>
    tx.run.updateMany({ where: { id: attempt.runId }, data: { progress } }),
  );
}
