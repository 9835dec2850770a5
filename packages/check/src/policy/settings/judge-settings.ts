import type { Change } from "../../change/change.ts";
import type { Found } from "../../report/outcome.ts";
import type { Judged, PolicyContext } from "../policy-context.ts";
import { judgeScripts } from "./commands/judge-scripts.ts";
import { judgeAddedText } from "./files/added-text.ts";
import { judgeConftests } from "./files/conftest-hooks.ts";
import { judgeGuardedFiles } from "./files/guarded-files.ts";
import { judgeSetUpMocks } from "./files/set-up-mocks.ts";
import { judgeSnapshots } from "./files/snapshots.ts";
import { judgeStaticChecks } from "./files/static-checks.ts";
import { judgePipelines } from "./pipelines/judge-pipelines.ts";
import { readerOf } from "./reading/reader.ts";
import { judgeSuites } from "./runners/judge-suites.ts";

const JUDGES: ((change: Change) => Promise<Found[]>)[] = [
  judgeSuites,
  judgeConftests,
  judgeSetUpMocks,
  judgeScripts,
  judgePipelines,
  judgeStaticChecks,
  judgeGuardedFiles,
  judgeAddedText,
];

/** All that weakens tests from outside their own code. */
export async function judgeSettings(context: PolicyContext): Promise<Judged> {
  const { change } = context;
  const all = await Promise.all([...JUDGES.map((judge) => judge(change)), judgeSnapshots(context)]);
  // One line is often reached in several ways: from each project, and from each script that calls it.
  const found = new Map(
    all
      .flat()
      .map((each) => [
        JSON.stringify([each.rule, each.file, each.line, each.test, each.blocking]),
        each,
      ]),
  );
  const changed = new Set(change.files.map(({ path }) => path));
  const missing = [...readerOf(change.after).unreadable]
    .filter(([path]) => changed.has(path) && !readerOf(change.before).unreadable.has(path))
    .map(([path, problem]) => `${path} was not compared. ${problem}.`);
  return { found: [...found.values()], missing };
}
