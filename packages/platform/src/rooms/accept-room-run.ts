import { NO_MODEL_USAGE } from "@proctor/core";
import {
  toBlob,
  writeBlobs,
  type RepositoryRow,
  type RoomRunRow,
  type RunRow,
  type Transaction,
} from "@proctor/db";
import { InvalidInputError } from "../access/errors.ts";
import { roomObstacles } from "../conductor/budget.ts";
import { defaultTip } from "../runs/accept-commit-run.ts";
import { UNFINISHED } from "../runs/end-runs.ts";
import { latestRun } from "../runs/latest-run.ts";
import { queueRun } from "../runs/queue-run.ts";

export interface RoomsInput {
  picks: string[];
  variant?: string;
}

export interface RoomRequest {
  kind: "room" | "fix";
  trigger: RoomRunRow["trigger"];
  input: object;
  /** Without it, the default branch's newest. */
  commitSha?: string;
  releaseId?: number;
  findingId?: string;
  fixId?: string;
}

/**
 * Writes a run of rooms or a fix, with its step. A person who asks for what is already under way gets
 * that. Needs the repository locked; the caller dispatches once that has committed.
 */
export async function acceptRoomRun(
  tx: Transaction,
  repository: RepositoryRow,
  { kind, input, commitSha: wanted, ...cause }: RoomRequest,
): Promise<RunRow> {
  const { organizationId, id: repositoryId } = repository;
  const tip = repository.githubId === null ? null : await defaultTip(tx, repository);
  const blob = toBlob(input);
  const same = {
    repositoryId,
    kind,
    inputHash: blob.hash,
    commitSha: wanted ?? tip?.commitSha ?? null,
  };
  const underWay =
    cause.trigger === "person" &&
    (await tx.run.findFirst({ where: { ...same, status: { in: UNFINISHED } } }));
  if (underWay) return underWay;
  const [obstacle] = await roomObstacles(tx, kind, repository);
  if (obstacle) throw new InvalidInputError(obstacle.text);

  await writeBlobs(tx, { organizationId, repositoryId }, [blob]);
  const number = ((await latestRun(tx, repositoryId, kind))?.number ?? 0) + 1;
  const run = await tx.run.create({
    data: { ...same, organizationId, number, origin: "follow_up", branch: tip?.branch ?? null },
  });
  await tx.roomRun.create({
    data: { ...cause, organizationId, runId: run.id, usage: NO_MODEL_USAGE },
  });
  return queueRun(tx, run);
}
