import { followRoomFindings, type RoomFinding, type RoomRun } from "@proctor/core";
import type { Prisma, RunRow, Transaction } from "@proctor/db";

/** The series of room findings' spans. It is no branch's name, so no count of faults meets them. */
export const ROOM_SERIES = "in rooms";

const judgedIn = (repositoryId: string) => ({ run: { repositoryId }, place: { not: null } });
const inOrder = (order: "asc" | "desc") => [{ place: order }, { run: { number: order } }];

/** In the order of commits, oldest first. */
export async function readRoomHistory(tx: Transaction, repositoryId: string): Promise<RoomRun[]> {
  const rows = await tx.roomRun.findMany({
    where: judgedIn(repositoryId),
    select: { history: true },
    orderBy: inOrder("asc"),
  });
  return rows.map(({ history }) => history as unknown as RoomRun);
}

/** The judged runs themselves, in the same order. */
export async function readJudgedRuns(tx: Transaction, repositoryId: string): Promise<RunRow[]> {
  const rows = await tx.roomRun.findMany({
    where: judgedIn(repositoryId),
    select: { run: true },
    orderBy: inOrder("asc"),
  });
  return rows.map(({ run }) => run);
}

export async function lastJudgedRun(tx: Transaction, repositoryId: string): Promise<RunRow | null> {
  const row = await tx.roomRun.findFirst({
    where: judgedIn(repositoryId),
    select: { run: true },
    orderBy: inOrder("desc"),
  });
  return row?.run ?? null;
}

/**
 * A commit's depth orders it. Only a release can be of an old commit: any other run took the branch's
 * tip, so it keeps the order in which it was accepted, even where a force push made the tip shallower.
 */
export async function placeInHistory(
  tx: Transaction,
  { id, repositoryId, number, commitSha }: RunRow,
  depth: number,
): Promise<number> {
  const isRelease = (await tx.roomRun.count({ where: { runId: id, trigger: "release" } })) > 0;
  const earlier = await tx.roomRun.aggregate({
    where: { run: { repositoryId, number: { lt: number }, ...(isRelease && { commitSha }) } },
    _max: { place: true },
  });
  const place = Math.max(depth, earlier._max.place ?? 0);
  if (isRelease) return place;
  const later = await tx.roomRun.aggregate({
    where: { trigger: { not: "release" }, run: { repositoryId, number: { gt: number } } },
    _min: { place: true },
  });
  return Math.min(place, later._min.place ?? place);
}

export function toJson(run: RoomRun): Prisma.InputJsonValue {
  return run as unknown as Prisma.InputJsonValue;
}

export async function readRoomFindings(
  tx: Transaction,
  repositoryId: string,
): Promise<RoomFinding[]> {
  return followRoomFindings(await readRoomHistory(tx, repositoryId));
}

/** By its id, or else by that of one that was merged into it. */
export function findRoomFinding(
  findings: RoomFinding[],
  wanted: string | null,
): RoomFinding | undefined {
  return (
    findings.find(({ id }) => id === wanted) ??
    findings.find(({ aliases }) => aliases.some((id) => id === wanted))
  );
}

export function isOpen({ spans }: RoomFinding): boolean {
  return spans.at(-1)?.closedRunId === null;
}

/** Only these call for a change to the repository, and so for an issue or a fix. */
export function isOfTheProduct({ kind }: RoomFinding): boolean {
  return kind === "docs" || kind === "product";
}
