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
 * tip, so it comes after all that were accepted before it, even where a force push made it shallower.
 */
export async function placeInHistory(
  tx: Transaction,
  { id, repositoryId, number }: RunRow,
  depth: number,
): Promise<number> {
  if ((await tx.roomRun.count({ where: { runId: id, trigger: "release" } })) > 0) return depth;
  const where = { run: { repositoryId, number: { lt: number } } };
  const { _max } = await tx.roomRun.aggregate({ where, _max: { place: true } });
  return Math.max(depth, _max.place ?? 0);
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
