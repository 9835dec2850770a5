import { RunFailure, type TestRun } from "@proctor/core";
import { changesTo } from "@proctor/models/edits";
import { findTestPlaces } from "../../examples/style/find-test-style.ts";
import type { TestPlace } from "../../examples/style/test-style.ts";
import type { Secrets } from "../blindness/secrets.ts";
import type { Code } from "../coder/definitions.ts";
import { type Trial, repairTestsJob } from "../jobs/tests-job.ts";
import type { Journal } from "../journal.ts";
import type { Project } from "../read-project.ts";
import type { RepairOptions } from "../repair-options.ts";
import { traceCall } from "../test-source/trace-call.ts";
import { probeFile } from "../writer/file-opening.ts";
import { type HeldFile, resultsOf, sandboxText } from "./held-tests.ts";
import { type Verdict, judgeRun, withoutFiles } from "./judge-run.ts";
import { OwnTests } from "./own-tests.ts";
import type { Asked } from "./special-casing/fixed-answers.ts";
import { wasShown } from "./special-casing/shown-calls.ts";

const TEST_TIMEOUTS_AT_FIRST = 15;
const SLOWDOWN = 3;

/** Holds the tests, and has them run on one version of the code after another. */
export class Examiner {
  readonly held: HeldFile[] = [];
  readonly own: OwnTests;
  /** Files that held tests need, such as a seed folder's `conftest.py`. */
  readonly support: Record<string, string> = {};
  readonly #options: RepairOptions;
  readonly #project: Project;
  readonly #journal: Journal;
  readonly #secrets: Secrets;
  readonly #failedCalls = new Set<string>();
  #deadlineMs: number;
  #place = 0;
  #touchedAnyway: string[] = [];

  constructor(options: RepairOptions, project: Project, journal: Journal, secrets: Secrets) {
    this.own = new OwnTests(project, options.task, secrets);
    this.#options = options;
    this.#project = project;
    this.#journal = journal;
    this.#secrets = secrets;
    this.#deadlineMs = TEST_TIMEOUTS_AT_FIRST * options.config.score.testTimeout * 1000;
  }

  /** Runs the project's own tests, and finds a folder in which the runner takes new ones. */
  async start(): Promise<void> {
    await this.own.read(this.#options.seedTests ?? []);
    const { brief } = this.#options.task;
    let last: TestRun | undefined;
    let isAstray = false;
    for (const [index, { path, style }] of (await this.#places("criteria")).entries()) {
      const { run, touched } = await this.#run({ [path]: probeFile(brief, style) }, [path], true);
      last = run;
      if (run.ending !== "finished") break;
      if (!run.tests.some(({ file, status }) => file === path && status === "failed")) continue;
      const frames = resultsOf(run.tests, path, 2)[0]?.error?.frames;
      // An error in the task's own source is the coder's to mend.
      isAstray = frames?.every(({ file }) => !this.#project.sources.has(file)) ?? false;
      if (isAstray) continue;
      await this.own.startFrom(withoutFiles(run, [path]));
      this.#place = index;
      this.#touchedAnyway = touched;
      this.#deadlineMs =
        Math.ceil(SLOWDOWN * run.ms) + this.#options.config.score.testTimeout * 1000;
      return;
    }
    if (isAstray) {
      throw new RunFailure({
        kind: "bad-config",
        message: `A test that imports ${brief.module} does not get ${brief.path}, so no repair could be checked.`,
        advice:
          "Correct `interface.module` in the task, or install the project with: pip install -e .",
      });
    }
    throw new RunFailure({
      kind: "red-baseline",
      message: `${this.#project.runner} ${last?.ending === "finished" ? "takes no new test file" : "does not run to its end"} in the sandbox, so no repair could be checked.`,
      advice:
        "The sandbox has no network and none of your variables. Give what the tests need under `env:` and `services:` in proctor.yaml.",
      log: last?.output ?? "",
    });
  }

  /** A path that nothing has yet. */
  async place(label: string): Promise<TestPlace> {
    const places = await this.#places(label);
    return places[this.#place] ?? places[0];
  }

  hold(file: HeldFile): void {
    this.held.push(file);
    this.#secrets.addTests(file.source, file.bare);
  }

  /** Runs these files, and no others, on the project as it is. */
  async tryAlone(files: Record<string, string>): Promise<TestRun> {
    return (await this.#run(files, Object.keys(files), false)).run;
  }

  async judge(code: Code): Promise<Verdict> {
    const tests = Object.fromEntries(this.held.map(({ bare }) => [bare.path, sandboxText(bare)]));
    const files = { ...this.changedFiles(code), ...tests };
    const { run, touched } = await this.#run(files, Object.keys(tests), true);
    const judging = { brief: this.#options.task.brief, held: this.held, own: this.own };
    const verdict = await judgeRun(run, code, { ...judging, secrets: this.#secrets });
    for (const { failure } of verdict.failing) this.#failedCalls.add(failure.call);
    const isTouched = touched.some(
      (path) => !this.#touchedAnyway.includes(path) && !code.has(path),
    );
    return isTouched
      ? { ...verdict, foul: "When it ran, it wrote to a test or to the runner's settings." }
      : verdict;
  }

  changedFiles(code: Code): Record<string, string> {
    const changes = changesTo(this.#project.sources, code);
    return Object.fromEntries(changes.map(({ path, after }) => [path, after]));
  }

  /** Every call that has failed, with what its test expects. The coder cannot know of any other. */
  asked(): Asked[] {
    const checks = [...this.held, ...this.own.known].flatMap(({ bare }) =>
      bare.cases.flatMap((test) =>
        test.steps
          .filter(({ check }) => check)
          .flatMap((step) =>
            (test.rows.length > 0 ? test.rows : [{}]).map((_, row) => traceCall(test, step, row)),
          ),
      ),
    );
    const isShown = wasShown(this.#failedCalls);
    return checks
      .filter(({ call }) => isShown(call))
      .map(({ call, relation, expected }) => ({
        call,
        expected:
          expected || (/true|truthy/.test(relation) ? "true" : relation.replace("falsy", "false")),
        raises: /^(raises|throws)$/.test(relation),
      }));
  }

  #places(label: string): ReturnType<typeof findTestPlaces> {
    const { files, main } = this.#project;
    // A file from an earlier repair is the project's own now, and is not offered for replacing.
    const others = files.filter((path) => !(path in this.own.lent && path.includes(label)));
    const taken = this.held.map(({ source }) => source.path);
    return findTestPlaces({ ...this.#project, files: [...others, ...taken] }, main, label);
  }

  #run(files: Record<string, string>, tests: string[], withOwnTests: boolean): Promise<Trial> {
    const { main, sources } = this.#project;
    return this.#journal.run(repairTestsJob, {
      source: main,
      files: {
        ...(!sources.has(main) && { [main]: "" }),
        ...this.own.lent,
        ...this.support,
        ...files,
      },
      tests,
      withOwnTests,
      deadlineMs: this.#deadlineMs,
    });
  }
}
