import type { RoomFinding } from "@proctor/core";
import type { RepositoryRow, Transaction } from "@proctor/db";
import { clip } from "../checks/wording/clip.ts";
import { oweIssues } from "../room-issues/owe-issues.ts";
import { ROOM_SERIES, readRoomFindings } from "./room-history.ts";

const GONE_REASONS = { "not-seen": "not_seen", removed: "removed" } as const;

/** Makes the common tables, and then GitHub, agree with the history of rooms. Needs the repository locked. */
export async function deriveFindings(tx: Transaction, repository: RepositoryRow): Promise<void> {
  const owner = { organizationId: repository.organizationId, repositoryId: repository.id };
  const ofRooms = { ...owner, kind: "room" } as const;
  const findings = await readRoomFindings(tx, repository.id);
  const ids = findings.map(({ id }) => id);
  await tx.findingSpan.deleteMany({ where: { ...owner, branch: ROOM_SERIES } });
  await tx.findingAlias.deleteMany({ where: { ...owner, finding: ofRooms } });
  await tx.finding.deleteMany({ where: { ...ofRooms, id: { notIn: ids } } });

  const rows = findings.map(columnsOf);
  const byId = new Map(rows.map((row) => [row.id, row]));
  for (const stored of await tx.finding.findMany({ where: ofRooms })) {
    const data = byId.get(stored.id);
    const hasChanged = Object.entries(data ?? {}).some(
      ([name, value]) => stored[name as keyof typeof stored] !== value,
    );
    if (data && hasChanged)
      await tx.finding.updateMany({ where: { ...owner, id: stored.id }, data });
  }
  await tx.finding.createMany({
    data: rows.map((row) => ({ ...ofRooms, ...row })),
    skipDuplicates: true,
  });
  await tx.findingAlias.createMany({
    data: findings.flatMap(({ id: findingId, aliases }) =>
      aliases.map((fingerprint) => ({ ...owner, findingId, fingerprint })),
    ),
    skipDuplicates: true,
  });
  await tx.findingSpan.createMany({
    data: findings.flatMap(({ id: findingId, spans }) =>
      spans.map(({ goneReason, ...span }) => ({
        ...owner,
        ...span,
        findingId,
        branch: ROOM_SERIES,
        goneReason: goneReason && GONE_REASONS[goneReason],
      })),
    ),
  });
  await oweIssues(tx, repository);
}

/** Its place is the room that last saw it. */
function columnsOf({ id, title, severity, sightings }: RoomFinding) {
  const [path, firstRunId] = [sightings.at(-1)?.room ?? "", sightings[0]?.runId ?? null];
  return { id, severity, path, firstRunId, description: clip(title, 500) };
}
