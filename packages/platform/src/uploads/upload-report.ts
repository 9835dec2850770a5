import { projectScores, tallyReport, type Tally } from "@proctor/core";
import { storable, type RunRow, type Transaction } from "@proctor/db";
import { InvalidInputError } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { recordInRepository } from "../audit/record-event.ts";
import { updateFindings } from "../findings/update-findings.ts";
import { storeReport } from "../reports/stored-report.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { latestRun } from "../runs/latest-run.ts";
import { runName, toRun, type Run } from "../runs/run.ts";
import { oweSlackNews } from "../slack/owe-news.ts";
import { readUpload } from "./read-upload.ts";

export interface UploadRequest {
  branch: string;
  /** A part of the repository that is scored apart, and so has its own history. */
  module?: string | undefined;
  commit?: { sha: string; subject: string; committedAt: Date } | undefined;
  /** As it was sent. */
  report: unknown;
}

/**
 * Stores a score that was made elsewhere. It has no step and no check, and its series and its
 * findings' ids are none that a worker uses. A retry returns the run that it already made.
 */
export function uploadReport(
  viewer: Viewer,
  id: string,
  { branch, module, commit, report: sent }: UploadRequest,
): Promise<{ run: Run; isNew: boolean }> {
  return withAccess(viewer, "writer", { kind: "repository", id }, async (tx, { repository }) => {
    if (![branch, module ?? "."].every((name) => /^\P{C}{1,200}$/u.test(name)))
      throw new InvalidInputError(
        "A branch's or a module's name has 1 to 200 printable characters.",
      );
    const { tool, report, score, scopeHash } = readUpload(sent);
    const owner = { organizationId: repository.organizationId, repositoryId: id };
    await lockRepository(tx, id);
    const now = new Date();
    const tally = { ...tallyReport(report), ...(score !== undefined && { score }) };
    const upload = {
      ...owner,
      origin: "upload",
      branch: `${tool}: ${branch}${module ? ` (${module})` : ""}`,
      commitSha: commit?.sha ?? null,
      reportHash: await storeReport(tx, owner, report, scopeHash),
    } as const;
    const earlier = await findRepeated(tx, upload, tally);
    if (earlier) return { run: toRun(earlier, repository), isNew: false };

    const run = await tx.run.create({
      data: {
        ...upload,
        kind: "score",
        status: "succeeded",
        number: ((await latestRun(tx, id, "score"))?.number ?? 0) + 1,
        position: minuteOf(commit?.committedAt ?? now),
        commitSubject: storable(commit?.subject ?? null),
        committedAt: commit?.committedAt ?? null,
        tally,
        projects: storable(projectScores(report).map((each) => [each.name, each.tally.score])),
        finishedAt: now,
      },
    });
    await tx.run.update({ where: { id: run.id }, data: await updateFindings(tx, run, report) });
    await recordInRepository(tx, viewer, repository, "report.uploaded", runName(run));
    await oweSlackNews(tx, run.id, branch);
    return { run: toRun(run, repository), isNew: true };
  });
}

/** A shallow clone cannot count its ancestors, so time orders a series. A wrong clock cannot pin its end. */
function minuteOf(time: Date): number {
  return Math.max(0, Math.floor(Math.min(time.getTime(), Date.now()) / 60_000));
}

/** Only the commit's last upload counts: the same report after another is news. */
async function findRepeated(
  tx: Transaction,
  {
    reportHash,
    ...where
  }: Pick<RunRow, "repositoryId" | "origin" | "branch" | "commitSha" | "reportHash">,
  { score }: Tally,
): Promise<RunRow | null> {
  const last = await tx.run.findFirst({ where, orderBy: { number: "desc" } });
  return last && last.reportHash === reportHash && (last.tally as Tally).score === score
    ? last
    : null;
}
