import { isOutOfScope, mergeShards, type ScoreReport } from "@proctor/core";
import { pack, unpack, type StepRow, type Transaction } from "@proctor/db";
import type { Verdicts } from "../verdicts/verdict-cache.ts";

export interface StepResult {
  report: ScoreReport;
  verdicts?: Verdicts | undefined;
}

/** The run's result, or null while other shards are unfinished, when this one's is kept for then. */
export async function gatherShards(
  tx: Transaction,
  { id, runId, shards }: StepRow,
  own: StepResult,
): Promise<StepResult | null> {
  if (shards === 1) return own;
  if ((await tx.step.count({ where: { runId, status: "finished" } })) < shards - 1) {
    const result = await pack(JSON.stringify(own));
    await tx.step.update({
      where: { id },
      data: { status: "finished", leaseEndsAt: null, result },
    });
    return null;
  }

  const results: StepResult[] = [];
  for (const { result } of await tx.step.findMany({
    where: { runId },
    orderBy: { shard: "asc" },
  })) {
    results.push(result ? (JSON.parse(await unpack(result)) as StepResult) : own);
  }
  const report = mergeShards(results.map((each) => each.report));
  if (!own.verdicts) return { report };
  const { conditions } = own.verdicts;
  const alike = results.filter(({ verdicts }) => verdicts?.conditions === conditions);
  const lines = alike.flatMap(({ verdicts }) => verdicts?.lines.split("\n") ?? []);
  return { report, verdicts: { conditions, lines: withoutOverruled(lines, report).join("\n") } };
}

/** A shard keeps a catch that the merge did not let stand. */
function withoutOverruled(lines: string[], { files }: ScoreReport): string[] {
  const mutants = Object.values(files).flatMap((file) => file.mutants);
  const open = mutants.filter((each) => each.status === "Pending" && !isOutOfScope(each));
  const ids = new Set<string | undefined>(open.map(({ id }) => id));
  return lines.filter((line) => !ids.has(/^\{"id":"(\w+)"/.exec(line)?.[1]));
}
