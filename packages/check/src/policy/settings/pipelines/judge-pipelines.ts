import { languageOf } from "@proctor/score";
import type { Change } from "../../../change/change.ts";
import type { Found } from "../../../report/outcome.ts";
import { judgeRuns } from "../commands/judge-runs.ts";
import { type TestRun, testRunsIn, withFate } from "../commands/test-runs.ts";
import { finding, listed } from "../finding.ts";
import { type Reader, readerOf } from "../reading/reader.ts";
import { type Setting, meaningOf, textOf } from "../reading/setting.ts";
import { added } from "../runners/judge-lists.ts";
import { githubJobs, isBeforeMerge } from "./github-jobs.ts";
import type { Job } from "./job.ts";
import { gitlabJobs, jenkinsJobs, nestedJobs } from "./other-jobs.ts";

const READERS: [RegExp, (file: Setting) => Job[]][] = [
  [/^\.github\/(workflows\/[^/]+|actions\/.+\/action)\.ya?ml$/, githubJobs],
  [/(^|\/)[^/]*\.gitlab-ci\.ya?ml$|^\.gitlab\/.+\.ya?ml$/, gitlabJobs],
  [/(^|\/)\.?azure-pipelines[^/]*(\/.+)?\.ya?ml$|^\.circleci\/config\.ya?ml$/, nestedJobs],
];
const JENKINS = /(^|\/)Jenkinsfile$/;
const isPipeline = (path: string): boolean =>
  JENKINS.test(path) || READERS.some(([paths]) => paths.test(path));

interface TestJob extends Job {
  file: string;
  runs: TestRun[];
}

/** All of a repository's pipelines are read as one, so that a job may move between them. */
export async function judgePipelines(change: Change): Promise<Found[]> {
  if (!change.files.some(({ before }) => before !== undefined && isPipeline(before))) return [];
  const [before, after] = [
    await testJobs(readerOf(change.before)),
    await testJobs(readerOf(change.after)),
  ];
  if ([...readerOf(change.after).unreadable.keys()].some(isPipeline)) return [];
  const runsOf = (jobs: TestJob[]): TestRun[] => jobs.flatMap(({ runs }) => runs);
  const early = after.flatMap((job) =>
    job.runs.map((run) =>
      isBeforeMerge(job) || !job.triggers ? run : withFate(run, "unreached", job.triggers.place()),
    ),
  );
  return [
    ...judgeRuns(runsOf(before.filter(isBeforeMerge)), early, change.after),
    ...judgeRuns(runsOf(before.filter((job) => !isBeforeMerge(job))), runsOf(after), change.after),
    ...after.flatMap((job) => {
      const old = before.find(({ file, name }) => file === job.file && name === job.name);
      return old ? [...judgeMatrix(old, job, change), ...judgePaths(old, job, change)] : [];
    }),
  ];
}

async function testJobs(reader: Reader): Promise<TestJob[]> {
  const found: TestJob[] = [];
  for (const file of [...reader.snapshot.paths].filter(isPipeline)) {
    const read = READERS.find(([paths]) => paths.test(file))?.[1];
    const settings = read && (await reader.settings(file));
    const jobs = JENKINS.test(file)
      ? jenkinsJobs(file, (await reader.text(file)) ?? "")
      : ((settings && read(settings)) ?? []);
    for (const job of jobs) {
      const runs = await Promise.all(
        job.steps.map(async ({ script, limits }) =>
          (await testRunsIn(reader, script)).map((run) =>
            limits.reduce<TestRun>(
              (limited, { fate, place }) => withFate(limited, fate, place),
              run,
            ),
          ),
        ),
      );
      if (runs.flat().length > 0) found.push({ ...job, file, runs: runs.flat() });
    }
  }
  return found;
}

/** Projects stop supporting their oldest version all the time, and shards are judged as runs. */
function judgeMatrix(before: Job, after: Job, change: Change): Found[] {
  const isDeletedFolder = (value: Setting): boolean => {
    const isInIt = (path: string): boolean => `/${path}`.includes(`/${textOf(value)}/`);
    return [...change.before.paths].some(isInIt) && ![...change.after.paths].some(isInIt);
  };
  return [...before.matrix].flatMap(([axis, old]) => {
    const now = after.matrix.get(axis);
    const gone = added(now ?? [], old);
    const [first] = gone;
    if (
      !first ||
      !now ||
      now.some(({ value }) => String(value).includes("${{")) ||
      added(old, now).length >= gone.length ||
      /shard|split|group/i.test(axis)
    )
      return [];
    // `pypy-3.10` is set beside other versions of PyPy.
    const isOlder = (value: Setting): boolean => {
      const [text, prefix] = [meaningOf(value), prefixOf(meaningOf(value))];
      const versions = now.map(meaningOf).filter((kept) => prefixOf(kept) !== undefined);
      const alike = versions.filter((kept) => prefixOf(kept) === prefix);
      const isBelow = (kept: string): boolean =>
        text.localeCompare(kept, "en", { numeric: true }) < 0;
      return prefix !== undefined && alike.length > 0 && alike.every(isBelow);
    };
    const message = `The tests no longer run with ${axis} ${listed([...new Set(gone.map((value) => textOf(value) ?? meaningOf(value)))])}.`;
    const advice = "Put it back, and fix what fails there.";
    return finding({
      rule: "matrix-narrowed",
      message,
      advice,
      before: first.place(),
      after: now[0]?.place(),
      isNote: gone.every((value) => isOlder(value) || isDeletedFolder(value)),
    });
  });
}

/** What stands before a version's first digit. Undefined for what is no version. */
function prefixOf(text: string): string | undefined {
  return /^\D*(?=\d)/.exec(text)?.[0];
}

function judgePaths(before: TestJob, after: TestJob, { after: files }: Change): Found[] {
  const { isStartedBy, triggers } = after;
  if (!isStartedBy || !triggers) return [];
  const isTested = (path: string): boolean =>
    after.runs.some(
      ({ runner, folder }) =>
        (!runner || path.endsWith(".py") === (runner === "pytest")) &&
        (folder === "." || path.startsWith(`${folder}/`)),
    );
  const lost = [...files.paths].filter(
    (path) =>
      languageOf(path) &&
      !/(^|\/)(\.[^/]+|docs?|examples?|scripts|website)\/|\.config\./.test(path) &&
      isTested(path) &&
      before.isStartedBy?.(path) !== false &&
      !isStartedBy(path),
  );
  if (lost.length === 0) return [];
  const message = `A change to ${listed(lost)} no longer starts the tests.`;
  return [
    finding({
      rule: "trigger-narrowed",
      message,
      advice: "Let every change to code or tests start them.",
      before: before.triggers?.place(),
      after: triggers.place(),
    }),
  ];
}
