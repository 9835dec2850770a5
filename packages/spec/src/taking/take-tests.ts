import { type Brief, type RepairReport, RunFailure, type RunJob } from "@proctor/core";
import { readTree } from "@proctor/score";
import { repairFolder } from "../repair/repair-store.ts";
import { statWithin } from "../tasks/project-files.ts";
import { shellWord } from "../tasks/shell-word.ts";
import { type Taking, planTaking } from "./plan-taking.ts";
import { type SortedFailures, type TakenFailure, sortFailures } from "./sort-failures.ts";
import { takenTestsJob } from "./taken-tests-job.ts";

export type TakenTests = Pick<Taking, "edits" | "kept"> &
  SortedFailures & {
    /** The project's files that already have some of the tests, which are not copied again. */
    alreadyIn: { path: string; tests: number }[];
  };

export interface TakeOptions {
  root: string;
  report: Pick<RepairReport, "reason" | "testFiles" | "tests" | "criteria"> & {
    brief: Pick<Brief, "id" | "path">;
  };
  /** A model wrote the tests, so they run only in its sandbox. */
  runJob: RunJob;
}

/** Runs a repair's tests on the project's code as it is, and says which edits would take them in. */
export async function takeTests({ root, report, runJob }: TakeOptions): Promise<TakenTests> {
  const { id, path } = report.brief;
  if (report.testFiles.every(({ stage }) => stage === "supplied")) {
    throw new RunFailure({
      kind: "no-tests",
      message: `The last repair of ${id} wrote no tests.`,
      details: [report.reason],
      advice: `To go on with it: proctor repair ${shellWord(path)}`,
    });
  }
  if (!statWithin(root, path)) {
    throw new RunFailure({
      kind: "no-source",
      message: `There is no ${path} for the tests to import.`,
      advice: `If the repair wrote it, take that first: git apply ${shellWord(`${repairFolder(id)}/repair.patch`)}`,
    });
  }
  const { files, present, ...taking } = planTaking(await readTree(root), report);
  const sorted = sortFailures(await runJob(takenTestsJob, { path, files }), files, report);
  const holders = Map.groupBy(present, (test) => test.path);
  return {
    ...taking,
    ...sorted,
    backed: sorted.backed.map((failure) => ({ ...failure, file: homeOf(failure, present) })),
    alreadyIn: [...holders].map(([holder, tests]) => ({ path: holder, tests: tests.length })),
  };
}

/** The file in which the user will find a test. */
function homeOf({ file, name = "" }: TakenFailure, present: Taking["present"]): string {
  const title = file.endsWith(".py") ? `def ${name.replace(/.*::/, "")}(` : name;
  const unescaped = (text: string): string => text.replaceAll("\\", "");
  const twin = present.find(
    ({ leftOutOf, code }) => leftOutOf === file && unescaped(code).includes(unescaped(title)),
  );
  return twin?.path ?? file;
}
