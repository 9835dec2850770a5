import { addUsage, mustsText, stepText, type ModelUsage, type RoomRecord } from "@proctor/core";
import type { Transaction } from "@proctor/db";
import { withAttempt, type Attempt } from "../steps/attempt.ts";
import { recordText } from "./record-text.ts";

/** What a list of rooms shows of one, so that it need not read the transcript. */
export type RoomSummary = Pick<RoomRecord, "label" | "phase" | "outcome"> & {
  title: string;
  steps: number;
  lastStep: string;
  musts: string;
  problems: number;
  usage: ModelUsage;
};

type OfRun = Pick<Attempt, "organizationId" | "runId">;

/** Shows rooms as they now are. Screenshots, by name, come with or before the steps that name them. */
export function saveRooms(
  attempt: Attempt,
  records: readonly RoomRecord[],
  images: ReadonlyMap<string, Uint8Array>,
): Promise<void> {
  const { organizationId, runId } = attempt;
  return withAttempt(attempt, async (tx) => {
    const data = [...images].map(([name, bytes]) => ({
      organizationId,
      runId,
      name,
      content: new Uint8Array(bytes),
    }));
    await tx.roomImage.createMany({ data, skipDuplicates: true });
    for (const record of records) await storeRoom(tx, attempt, record);
  });
}

export async function storeRoom(
  tx: Transaction,
  { organizationId, runId }: OfRun,
  record: RoomRecord,
): Promise<void> {
  const { label, phase, outcome, steps, usage } = record;
  const last = steps.at(-1);
  const summary: RoomSummary = {
    label,
    phase,
    outcome,
    title: record.scenario.title,
    steps: steps.length,
    lastStep: last ? stepText(last) : "",
    musts: mustsText(record),
    problems: record.problems.length,
    usage: addUsage(usage.room, usage.operator),
  };
  const key = { organizationId, runId, label };
  const update = { summary, record: recordText(record) };
  await tx.roomRecord.upsert({
    where: { organizationId_runId_label: key },
    create: { ...key, ...update },
    update,
    select: { label: true },
  });
}

export async function readSummaries(tx: Transaction, runId: string): Promise<RoomSummary[]> {
  const rows = await tx.roomRecord.findMany({ where: { runId }, select: { summary: true } });
  const { compare } = new Intl.Collator("en", { numeric: true });
  return rows
    .map(({ summary }) => summary as RoomSummary)
    .sort((a, b) => compare(a.label, b.label));
}

export async function readRoom(
  tx: Transaction,
  runId: string,
  label: string,
): Promise<RoomRecord | null> {
  const row = await tx.roomRecord.findFirst({ where: { runId, label } });
  return row && (JSON.parse(row.record) as RoomRecord);
}
