import {
  type Analysis,
  type CheckReport,
  type FailedTest,
  type FailureGroup,
  type FileEdit,
  gateName,
  testLabel,
} from "@proctor/core";
import { analyzeRuns } from "../analysis/analyze-runs.ts";
import { baseConfig } from "../change/base-config.ts";
import { changeOfEdits } from "../change/change-of-edits.ts";
import type { TestPlace } from "../change/touched-test.ts";
import type { CheckOptions } from "../check-options.ts";
import { check } from "../check.ts";
import { type StaticResult, runStaticGates } from "../static-gates.ts";
import { runTests } from "../test-runs/run-tests.ts";
import { filesOf, isAt } from "../test-runs/test-places.ts";
import { type OpenWorkspace, type Place, patchEntry } from "../workspace/workspace.ts";

export interface TrialSetting extends Pick<CheckOptions, "change" | "onProgress" | "signal"> {
  /** Of the code at the change's end, which is what the edits are made to. */
  analysis: Analysis;
  /** It runs what a model wrote, so it has to be a sandbox. */
  open: OpenWorkspace;
  /** Runs the static gates on `changeOfEdits` somewhere else than in this process. */
  staticGates?: ((edits: readonly FileEdit[]) => Promise<StaticResult>) | undefined;
}

export async function staticsOf(
  { change, staticGates }: TrialSetting,
  edits: readonly FileEdit[],
): Promise<StaticResult> {
  if (staticGates) return staticGates(edits);
  const patched = changeOfEdits(change, edits);
  return runStaticGates(patched, await baseConfig(patched), gateName.options);
}

/** Runs these tests once with the edits made, and diagnoses those that still fail. */
export async function stillFailing(
  setting: TrialSetting,
  edits: readonly FileEdit[],
  tests: readonly FailedTest[],
): Promise<{ groups: FailureGroup[]; gaps: string[] }> {
  const places = tests.map(placeOf);
  const workspace = await setting.open(placeWith(setting, edits));
  const suites = await runTests(workspace, { files: filesOf(places) });
  const now = await analyzeRuns(
    suites.flatMap(({ runs }) => runs),
    { ...setting.analysis, files: changeOfEdits(setting.change, edits).after },
  );
  const groups = now.groups
    .map((group) => ({
      ...group,
      tests: group.tests.filter((test) => places.some((place) => isAt(test, place))),
    }))
    .filter((group) => group.tests.length > 0);
  const unrun = places.filter(
    (place) => !now.tests.some((test) => test.outcome !== "skipped" && isAt(test, place)),
  );
  const gaps = groups.length > 0 ? [] : unrun.map((place) => `${testLabel(place)} did not run.`);
  return { groups, gaps: [...now.gaps, ...gaps] };
}

/** Every gate, with the mended tests counted as touched even where policy sees no change in them. */
export function checkEdits(
  setting: TrialSetting,
  edits: readonly FileEdit[],
  { statics, mended }: { statics: StaticResult; mended: readonly FailedTest[] },
): Promise<CheckReport> {
  const change = changeOfEdits(setting.change, edits);
  const unseen = mended
    .filter((test) => !statics.touched.some(({ after }) => after && isAt(test, after)))
    .map((test) => ({ before: placeOf(test), after: placeOf(test) }));
  return check({
    ...setting,
    change,
    statics: { ...statics, touched: [...statics.touched, ...unseen] },
    stopsEarly: true,
    places: { base: placeWith(setting, []), head: placeWith(setting, edits) },
    // Uncommitted work is this change's base, so an analysis of it is one of the base.
    analysis: { ...setting.analysis, commit: change.baseCommit, isDirty: false },
  });
}

function placeWith({ change }: TrialSetting, edits: readonly FileEdit[]): Place {
  const patch = edits.map(({ path, after }) => patchEntry(path, after));
  return { commit: change.headCommit, patch };
}

function placeOf({ file, titles, line = 1 }: FailedTest): TestPlace {
  const written = file.endsWith(".py") ? titles.map((it) => it.replace(/\[.*/s, "")) : titles;
  return { file, titles: written, line, endLine: line };
}
