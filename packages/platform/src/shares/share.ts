import type { ShareRow } from "@proctor/db";
import type { RunOverview } from "../reports/report-views.ts";
import type { RunView } from "../runs/run.ts";

/** A share link as its organization sees it. */
export interface Share {
  id: string;
  runId: string;
  /** The secret part of the link. Safe in a URL's path. */
  token: string;
  includeSource: boolean;
  state: "live" | "expired" | "revoked";
  createdAt: Date;
  expiresAt: Date | null;
  revokedAt: Date | null;
}

/** All that the holder of a link sees, but for the files. */
export interface SharedRun {
  run: RunView;
  /** Null unless the run succeeded. */
  overview: RunOverview | null;
  includeSource: boolean;
  expiresAt: Date | null;
}

export function stateOf({ revokedAt, expiresAt }: ShareRow): Share["state"] {
  if (revokedAt) return "revoked";
  return expiresAt && expiresAt.getTime() <= Date.now() ? "expired" : "live";
}

export function toShare(row: ShareRow): Share {
  const { id, runId, token, includeSource, createdAt, expiresAt, revokedAt } = row;
  return { id, runId, token, includeSource, state: stateOf(row), createdAt, expiresAt, revokedAt };
}
