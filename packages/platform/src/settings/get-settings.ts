import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";

/** When a repository on GitHub is scored, and what its pull requests are told. */
export interface Settings {
  automatic: boolean;
  scoresDrafts: boolean;
  comments: boolean;
  branchPatterns: string[];
}

export function getSettings(
  viewer: Viewer,
  id: string,
): Promise<Settings & { badgeToken: string | null }> {
  return withAccess(viewer, "admin", { kind: "repository", id }, async (_tx, { repository }) => {
    const { automatic, scoresDrafts, comments, branchPatterns, badgeToken } = repository;
    return { automatic, scoresDrafts, comments, branchPatterns, badgeToken };
  });
}
