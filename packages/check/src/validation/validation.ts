import { type TestRun, count, testLabel } from "@proctor/core";
import { failureOf, whyUnfinished } from "../analysis/analyze-runs.ts";
import { type Tried, outcomeOf, triedIn } from "../analysis/attempts.ts";
import { firstLine } from "../analysis/cut.ts";
import type { TestPlace, TouchedTest } from "../change/touched-test.ts";
import type { GateContext } from "../gate-context.ts";
import type { Found, Outcome } from "../report/outcome.ts";
import { runTests } from "../test-runs/run-tests.ts";
import { filesOf, isAt, titleOf } from "../test-runs/test-places.ts";
import { judgeStaticChecks } from "./judge-static-checks.ts";
import { staticChecksOf } from "./static-checks.ts";

export const TIMES = 3;
/** How often the base runs a test that came and went on the change, to see whether it did so before. */
const BASE_TIMES = 6;

export async function judgeValidation(context: GateContext): Promise<Outcome> {
  const { change, config, touched, head } = context;
  const places = touched.flatMap(({ after }) => after ?? []);
  const files = filesOf(places);
  const suites = files.length > 0 ? await runTests(await head(), { files, times: TIMES }) : [];
  const runs = suites.flatMap((suite) => suite.runs);
  const tried = Map.groupBy(triedIn(runs), ({ file }) => file);
  const errors = errorsOutsideTests(runs, files);
  const missing = runs.filter(({ ending }) => ending !== "finished").map(whyUnfinished);
  const found = [...errors];

  for (const edit of touched) {
    const { after: place } = edit;
    if (!place) continue;
    const own = tried.get(place.file)?.filter((test) => isAt(test, place)) ?? [];
    if (own.length === 0 && errors.length + missing.length === 0)
      missing.push(`${testLabel(place)} was not run. No runner here collects it.`);
    if (own.some((test) => outcomeOf(test) === "skipped") && (await ranWhole(context, edit)))
      found.push(skipFinding(place));
    const failing = own.find((test) => /failed|flaky/.test(outcomeOf(test)));
    if (failing)
      found.push(
        failureFinding(
          failing,
          place,
          outcomeOf(failing) === "flaky" && (await wasFlaky(context, edit)),
        ),
      );
  }

  const checks = await staticChecksOf(change, config);
  const judged = await judgeStaticChecks(context, checks);
  return {
    summary: `${count(places.length, "test")} run ${TIMES} times, and ${count(checks.length, "static check")}`,
    found: [...found, ...judged.found],
    missing: [...new Set(missing), ...judged.missing],
  };
}

function errorsOutsideTests(runs: readonly TestRun[], [first = ""]: string[]): Found[] {
  const all = runs.flatMap((run) => [
    ...run.uncollected,
    ...run.strayErrors.map((error) => ({ file: error.frames.at(-1)?.file ?? first, error })),
  ]);
  return [...new Map(all.map((each) => [each.file, each])).values()].map(({ file, error }) => ({
    rule: "test-fails",
    file,
    line: error.frames.findLast((frame) => frame.file === file)?.line ?? 1,
    message: `The run fails outside any test, with ${error.name}: ${firstLine(error.message)}`,
    advice: "Fix it, and check again.",
    blocking: true,
  }));
}

function failureFinding(test: Tried, place: TestPlace, isOld: boolean): Found {
  const { name, message, frames } = failureOf(test).error;
  const failures = test.attempts.filter(({ status }) => status === "failed").length;
  const isFlaky = outcomeOf(test) === "flaky";
  return {
    rule: isFlaky ? "test-flaky" : "test-fails",
    file: place.file,
    line: frames.findLast(({ file }) => file === place.file)?.line ?? place.line,
    test: titleOf(test),
    message: `It failed ${failures} of ${test.attempts.length} times, with ${name}: ${firstLine(message)}${isOld ? " It was flaky on the base too." : ""}`,
    advice: isFlaky
      ? "Find what it races with, and wait for that."
      : "Fix the code that it fails on.",
    blocking: !isOld,
  };
}

function skipFinding(place: TestPlace): Found {
  return {
    rule: "test-not-run",
    file: place.file,
    line: place.line,
    test: titleOf(place),
    message: "It ran on the base. Now it is skipped, or allowed to fail.",
    advice: "Let it run, and fix what makes it fail.",
    blocking: true,
  };
}

async function ranWhole({ baseAnalysis }: GateContext, { before }: TouchedTest): Promise<boolean> {
  if (!before) return false;
  const own = (await baseAnalysis()).tests.filter((test) => isAt(test, before));
  return own.length > 0 && own.every(({ outcome }) => outcome !== "skipped");
}

async function wasFlaky(
  { baseAnalysis, base }: GateContext,
  { before }: TouchedTest,
): Promise<boolean> {
  if (!before) return false;
  if ((await baseAnalysis()).flaky.some((test) => isAt(test, before))) return true;
  const suites = await runTests(await base(), { files: [before.file], times: BASE_TIMES });
  return triedIn(suites.flatMap(({ runs }) => runs)).some(
    (test) => isAt(test, before) && outcomeOf(test) === "flaky",
  );
}
