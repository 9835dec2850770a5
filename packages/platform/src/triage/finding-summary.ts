import type { FindingRow } from "@proctor/db";

export type FindingKind = FindingRow["kind"];
/** Only a room's finding can be `critical`. */
export type FindingSeverity = FindingRow["severity"];
export type DismissalKind = NonNullable<FindingRow["dismissal"]>;

export interface Dismissal {
  kind: DismissalKind;
  reason: string;
  /** The name that they had then. */
  by: string;
  at: Date;
}

/** What holds of a finding on every branch. */
export interface FindingSummary {
  id: string;
  kind: FindingKind;
  path: string;
  description: string;
  severity: FindingSeverity;
  dismissal: Dismissal | null;
}

export function toFindingSummary(row: FindingRow): FindingSummary {
  const { id, kind, path, description, severity, dismissedAt: at } = row;
  const [reason, by] = [row.dismissalReason ?? "", row.dismissedBy ?? ""];
  const dismissal = row.dismissal && at && { kind: row.dismissal, reason, by, at };
  return { id, kind, path, description, severity, dismissal };
}
