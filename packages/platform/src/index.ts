import type { ScoreReport } from "@proctor/core";
import type { Viewer } from "./access/viewer.ts";
import type { RunFinding } from "./findings/finding.ts";
import type { ServiceHealth } from "./health/health.ts";
import type { FileView, RunOverview } from "./reports/report-views.ts";
import type * as R from "./repositories/repository.ts";
import type { Run } from "./runs/run.ts";
import type { Share, SharedRun } from "./shares/share.ts";

export * from "./access/errors.ts";
export type * from "./access/viewer.ts";
export type * from "./findings/finding.ts";
export type * from "./health/health.ts";
export type * from "./reports/report-views.ts";
export type * from "./repositories/repository.ts";
export type * from "./runs/run.ts";
export type * from "./shares/share.ts";

// Signatures only: each gives way to its implementation.
export declare function localViewer(): Promise<Viewer>;
export declare function listRepositories(viewer: Viewer): Promise<R.RepositorySummary[]>;
export declare function addRepository(
  viewer: Viewer,
  input: { source: string },
): Promise<{ repository: R.Repository; run: Run; created: boolean }>;
export declare function getRepository(
  viewer: Viewer,
  id: string,
  page?: { before?: number },
): Promise<R.RepositoryWithRuns>;
export declare function removeRepository(viewer: Viewer, id: string): Promise<void>;
export declare function startRun(viewer: Viewer, input: { repositoryId: string }): Promise<Run>;
export declare function getRun(viewer: Viewer, runId: string): Promise<Run>;
export declare function getRunOverview(viewer: Viewer, runId: string): Promise<RunOverview>;
export declare function getRunFile(viewer: Viewer, runId: string, path: string): Promise<FileView>;
export declare function getRunReport(viewer: Viewer, runId: string): Promise<ScoreReport>;
export declare function listRunFindings(viewer: Viewer, runId: string): Promise<RunFinding[]>;
export declare function createShare(
  viewer: Viewer,
  input: { runId: string; expiresAt: Date | null; includeSource: boolean },
): Promise<Share>;
export declare function listShares(viewer: Viewer, runId: string): Promise<Share[]>;
export declare function revokeShare(viewer: Viewer, shareId: string): Promise<void>;
export declare function openShare(token: string): Promise<SharedRun>;
export declare function openSharedFile(token: string, path: string): Promise<FileView>;
export declare function serviceHealth(): Promise<ServiceHealth>;
