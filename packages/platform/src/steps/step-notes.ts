import { runPhase, type Churn, type Detection, type Timings } from "@proctor/core";
import { toBlob, writeBlobs, type RunRow, type Transaction } from "@proctor/db";

/** What a worker learned on its way, however the step ended. */
export interface StepNotes {
  timings?: Timings;
  detection?: Detection;
  churn?: Churn;
  /** It was told to stop planting early. */
  wasFirstLook?: boolean;
}

/** Adds a step's times to its run's, and keeps what it detected. */
export async function storeNotes(tx: Transaction, run: RunRow, notes: StepNotes): Promise<void> {
  if (!notes.timings && !notes.detection) return;
  const earlier = (run.timings ?? {}) as Timings;
  const timings = Object.fromEntries(
    runPhase.options.map((phase) => [phase, (earlier[phase] ?? 0) + (notes.timings?.[phase] ?? 0)]),
  );
  const detection = notes.detection && toBlob(notes.detection);
  if (detection) await writeBlobs(tx, run, [detection]);
  await tx.run.update({
    where: { id: run.id },
    data: { timings, ...(detection && { detectionHash: detection.hash }) },
    select: { id: true },
  });
}
