import { type Analysis, RunFailure } from "@proctor/core";
import type { Change } from "../change/change.ts";
import { runTests } from "../test-runs/run-tests.ts";
import type { OpenWorkspace } from "../workspace/workspace.ts";
import { analyzeRuns } from "./analyze-runs.ts";
import { readReport } from "./reports/read-report.ts";

/** How often a failure is run again, to tell it from a flaky test. */
export const RERUNS = 2;

export interface AnalyzeOptions {
  /** Runners' reports, all of the code at the change's end. With none, the tests are run. */
  reports: readonly string[];
  open: OpenWorkspace;
}

/** An analysis of the code at a change's end. */
export async function analyze(change: Change, options: AnalyzeOptions): Promise<Analysis> {
  const analysis = await analyzeSources(change, options);
  const { tests, groups, gaps } = analysis;
  const isBlank =
    groups.length + gaps.length === 0 && tests.every((it) => it.outcome === "skipped");
  return isBlank ? { ...analysis, gaps: ["No test ran."] } : analysis;
}

async function analyzeSources(
  change: Change,
  { reports, open }: AnalyzeOptions,
): Promise<Analysis> {
  const { root, baseCommit, headCommit, after, files } = change;
  const isOutput = (path: string): boolean =>
    /(^|\/)(test-results|playwright-report)\//.test(path) ||
    reports.some((report) => report.endsWith(path.split("/").at(-1) ?? ""));
  const state = {
    commit: headCommit ?? baseCommit,
    isDirty: !headCommit && files.some(({ path }) => !isOutput(path)),
    files: after,
  };
  if (reports.length > 0) {
    const runs = reports.map((path) => readReport(path, { root, paths: after.paths }));
    const origin = { kind: "reports" as const, names: [...reports] };
    return analyzeRuns(await Promise.all(runs), { ...state, origin });
  }
  const suites = await runTests(await open({ commit: headCommit }), { reruns: RERUNS });
  if (suites.length === 0) {
    throw new RunFailure({
      kind: "no-tests",
      message: "No tests of pytest, Vitest, Jest or Playwright were found.",
      advice: "For another runner, give its JUnit XML report.",
    });
  }
  const names = suites.map(({ runner, directory }) => `${runner} in ${directory}`);
  return analyzeRuns(
    suites.flatMap(({ runs }) => runs),
    { ...state, origin: { kind: "run", names } },
  );
}
