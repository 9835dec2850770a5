import { isOutOfScope, type Tally } from "@proctor/core";
import type { RunRow, Transaction } from "@proctor/db";
import { sharedFailure } from "../shares/shared-run-view.ts";
import { FULL_DISCLOSURE, type Disclosure } from "./disclosure.ts";
import { inScope } from "./in-scope.ts";
import type { FileSummary, ProjectSummary, RunOverview } from "./report-views.ts";
import { readManifest, type Manifest } from "./stored-report.ts";

export async function readOverview(
  tx: Transaction,
  run: RunRow,
  disclosure: Disclosure,
): Promise<RunOverview> {
  return overviewOf(await readManifest(tx, run), run.tally as Tally, disclosure);
}

/** Shares are built here too: name each field, and never spread what was stored. */
export function overviewOf(manifest: Manifest, whole: Tally, disclosure: Disclosure): RunOverview {
  const { head, files, skippedFaults, testCount } = manifest;
  const details = head.proctor;
  const outOfScope = files.reduce((sum, file) => sum + (file.outOfScope ?? 0), 0);
  const skipped = skippedFaults
    .filter(({ reason }) => !isOutOfScope({ statusReason: reason ?? undefined }))
    .map(({ verdict, reason, count }) => ({ verdict, reason: disclosure.message(reason), count }));
  const examined = files
    .map((file) => ({ path: file.path, language: file.language, tally: inScope(file) }))
    .filter(({ tally }) => outOfScope === 0 || tally.caught + tally.missed + tally.unexamined > 0);
  return {
    tally: inScope({ tally: whole, outOfScope }),
    projects: projectsIn(manifest, disclosure),
    files: examined.sort(worstFirst),
    skippedFaults: mergeAlike(skipped).sort((a, b) => b.count - a.count),
    skippedFiles: details.skippedFiles.map(({ path, reason }) => ({
      path,
      reason: disclosure.message(reason),
    })),
    runners: details.runners.map(({ name, version, directory }) => ({ name, version, directory })),
    testCount,
    flakyTestCount: details.flakyTests.length,
    flakyTests: disclosure.includeSource ? details.flakyTests : null,
    wholeRepository: details.wholeRepository,
    unsampled: details.unsampled,
    reused: details.reused,
    recalledTests: details.recalledTests ?? 0,
    seconds: details.seconds,
  };
}

export function projectsIn(
  { head, projects = [] }: Manifest,
  disclosure: Disclosure,
): ProjectSummary[] {
  return projects.flatMap(({ name, tally }, index) => {
    const reported = head.proctor.projects?.[index];
    if (!reported) return [];
    const { directory, runner, state, threshold, failure: own } = reported;
    const failure = own && disclosure !== FULL_DISCLOSURE ? sharedFailure(own, disclosure) : own;
    return { name, tally, directory, runner, state, threshold, failure };
  });
}

function worstFirst(a: FileSummary, b: FileSummary): number {
  const score = ({ tally }: FileSummary): number => tally.score ?? 101;
  return b.tally.missed - a.tally.missed || score(a) - score(b) || (a.path < b.path ? -1 : 1);
}

/** With their reasons withheld, groups can no longer be told apart. */
function mergeAlike(groups: RunOverview["skippedFaults"]): RunOverview["skippedFaults"] {
  const alike = Map.groupBy(groups, ({ verdict, reason }) => `${verdict} ${reason}`);
  return [...alike.values()].map((same) =>
    same.reduce((sum, group) => ({ ...sum, count: sum.count + group.count })),
  );
}
