import type { Detection } from "@proctor/core";
import { readBlob, type RunRow } from "@proctor/db";
import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { FULL_DISCLOSURE } from "../reports/disclosure.ts";
import { readOverview } from "../reports/read-overview.ts";
import type { ProjectSummary } from "../reports/report-views.ts";
import { toRun, type Run } from "../runs/run.ts";
import { readDraft } from "./read-draft.ts";

export interface SetUp {
  /** What the latest run of the default branch, or a later trial, found. */
  detected: (Omit<Detection, "config"> & { run: Run }) | null;
  /** The committed proctor.yaml. */
  committed: string | null;
  /** The latest trial, until the committed file changes. */
  trial: { run: Run; draft: string; projects: ProjectSummary[] } | null;
}

export function getSetUp(viewer: Viewer, id: string): Promise<SetUp> {
  return withAccess(viewer, "admin", { kind: "repository", id }, async (tx, { repository }) => {
    const { defaultBranch: branch } = repository;
    const orderBy = { number: "desc" } as const;
    const detectionOf = async (run: RunRow | null) =>
      run?.detectionHash ? readBlob<Detection>(tx, run, run.detectionHash) : undefined;
    const latest = await tx.run.findFirst({
      where: { repositoryId: id, detectionHash: { not: null }, ...(branch && { branch }) },
      orderBy,
    });
    const tried = await tx.run.findFirst({ where: { repositoryId: id, origin: "trial" }, orderBy });
    const [detection, atTrial] = [await detectionOf(latest), await detectionOf(tried)];
    const committed = detection?.config ?? null;
    const isCurrent = tried && (!atTrial || atTrial.config === committed);
    const overview =
      isCurrent && tried.reportHash ? await readOverview(tx, tried, FULL_DISCLOSURE) : null;
    return {
      committed,
      detected:
        latest && detection
          ? {
              installs: detection.installs,
              projects: detection.projects,
              run: toRun(latest, repository),
            }
          : null,
      trial: isCurrent
        ? {
            run: toRun(tried, repository),
            draft: (await readDraft(tx, tried)) ?? "",
            projects: overview?.projects ?? [],
          }
        : null,
    };
  });
}
