import type { Transaction } from "@proctor/db";
import { found } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import type { RunWithRepository } from "../runs/with-run.ts";

/** The way in to a scored run's questions and answers. Those are the answer key, so it needs a writer. */
export function withScoredRun<T>(
  viewer: Viewer,
  id: string,
  work: (tx: Transaction, run: RunWithRepository) => Promise<T>,
): Promise<T> {
  return withAccess(viewer, "writer", { kind: "run", id }, async (tx, { repository }) => {
    const origin = { notIn: ["trial" as const, "upload" as const] };
    const where = { id, status: "succeeded", origin } as const;
    return work(tx, { ...found(await tx.run.findFirst({ where })), repository });
  });
}
