import { runPhase, type Progress } from "@proctor/core";
import { withAttempt, type Attempt } from "./attempt.ts";

export async function recordProgress(attempt: Attempt, progress: Progress): Promise<void> {
  await withAttempt(attempt, async (tx, { id, runId, shards }) => {
    let ofRun = progress;
    if (shards > 1) {
      await tx.step.update({ where: { id }, data: { progress } });
      const steps = await tx.step.findMany({ where: { runId }, select: { progress: true } });
      ofRun = sumOfShards(
        steps.flatMap((step) => (step.progress as Progress | null) ?? []),
        shards,
      );
    }
    await tx.run.updateMany({ where: { id: runId }, data: { progress: ofRun } });
  });
}

/** Shows the phase of the shard that is furthest on. Shards are of about one size. */
function sumOfShards(reported: Progress[], shards: number): Progress {
  const order = (each: Progress): number => runPhase.options.indexOf(each.phase);
  const furthest = reported.reduce((a, b) => (order(b) > order(a) ? b : a));
  const counts = reported.flatMap(({ faults }) => faults ?? []);
  const message = `${furthest.message}, in ${shards} shards`;
  if (counts.length === 0) return { ...furthest, message };
  const sum = (name: "done" | "total" | "caught" | "missed"): number =>
    counts.reduce((total, each) => total + each[name], 0);
  const times = counts.flatMap(({ secondsLeft }) => secondsLeft ?? []);
  const faults = {
    done: sum("done"),
    total: Math.round((sum("total") * shards) / counts.length),
    caught: sum("caught"),
    missed: sum("missed"),
    secondsLeft: times.length === shards ? Math.max(...times) : null,
  };
  return { ...furthest, message, faults };
}
