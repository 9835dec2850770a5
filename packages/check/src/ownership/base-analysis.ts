import { type Analysis, badUsage } from "@proctor/core";
import { analyzeRuns } from "../analysis/analyze-runs.ts";
import { RERUNS } from "../analysis/analyze.ts";
import type { GateContext } from "../gate-context.ts";
import { runTests } from "../test-runs/run-tests.ts";
import { filesOf, isAt } from "../test-runs/test-places.ts";

/** The analysis that was given, if it is of the base and knows every touched test. Else the base is run. */
export async function baseAnalysis(
  { change, touched, base }: Pick<GateContext, "change" | "touched" | "base">,
  given: Analysis | undefined,
): Promise<Analysis> {
  const commit = change.baseCommit;
  if (given && (given.commit !== commit || given.isDirty)) {
    const of =
      given.commit === commit
        ? "files that were not committed"
        : (given.commit?.slice(0, 10) ?? "no commit");
    const message = `The analysis is of ${of}, and not of the base, ${commit.slice(0, 10)}.`;
    throw badUsage(message, "Analyze the base, or give no analysis.");
  }
  const places = touched.flatMap(({ before }) => before ?? []);
  const known = Map.groupBy(
    [...(given?.tests ?? []), ...(given?.groups.flatMap(({ tests }) => tests) ?? [])],
    ({ file }) => file,
  );
  if (given && places.every((place) => known.get(place.file)?.some((test) => isAt(test, place))))
    return given;

  const files = filesOf(places);
  const suites = files.length > 0 ? await runTests(await base(), { files, reruns: RERUNS }) : [];
  const origin = { kind: "run" as const, names: suites.map(({ runner }) => runner) };
  return analyzeRuns(
    suites.flatMap(({ runs }) => runs),
    { commit, isDirty: false, origin, files: change.before },
  );
}
