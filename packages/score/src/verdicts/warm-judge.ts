import { redBaseline } from "../baseline/baseline-failures.ts";
import { type Baseline, type Reach, type Test, actsOnLoad } from "../baseline/baseline.ts";
import type { Fault, SourceFile } from "../faults/fault.ts";
import type { Lane } from "../lanes/lane.ts";
import type { Lanes } from "../lanes/with-lanes.ts";
import type { Workbench } from "../lanes/workbench.ts";
import { ColdJudge } from "./cold-judge.ts";
import { type FreshStart, freshStarts } from "./fresh-starts.ts";
import { GroupQueue } from "./group-queue.ts";
import type { KillerHistory } from "./killer-history.ts";
import { type Trial, planPerFile, planPerSuite } from "./plan-trials.ts";
import { TrialRunner } from "./trial-runner.ts";
import type { FaultVerdict, Judge, RecordVerdict } from "./verdict.ts";

const COLD = "";
const TYPES = " ";
/** A fresh start takes up to seconds, so only the closest test files get one. */
const MOST_FRESH_STARTS = 2;

interface Job {
  fault: Fault;
  /** Those still to run. Null when the fault needs a new process. */
  trials: Trial[] | null;
  /** The trials that it has passed on newly loaded code. */
  proofs?: Trial[];
  /** Set once those are being repeated, each on such a start. */
  freshStart?: FreshStart;
  /** No test noticed it. This is its verdict unless the type check does. */
  missed?: FaultVerdict;
}

/** Takes each fault through its trials in warm runners, and to a new process where they cannot tell. */
export class WarmJudge implements Judge {
  readonly #bench: Workbench;
  readonly #baseline: Baseline;
  readonly #cold: ColdJudge;
  readonly #record: RecordVerdict;
  readonly #trials: TrialRunner;
  readonly #queue = new GroupQueue<Job>();
  readonly #caughtBy = new Map<Test, Fault[]>();
  #freshStarts: Map<SourceFile, FreshStart> | undefined;

  constructor(bench: Workbench, baseline: Baseline, history: KillerHistory, record: RecordVerdict) {
    this.#bench = bench;
    this.#baseline = baseline;
    this.#cold = new ColdJudge(bench, baseline);
    this.#record = record;
    this.#trials = new TrialRunner(baseline, history, bench);
  }

  mostMs(fault: Fault): number {
    const reach = this.#reachOf(fault);
    if (!reach) return 0;
    const groups = new Set([...reach.tests.map(({ file }) => file.group), ...reach.loadedByGroups]);
    for (const { group } of reach.loadedByFiles) groups.add(group);
    const files = [...groups].flatMap((group) => group.files);
    const isWide = actsOnLoad(reach) || reach.statefulIn.size > 0;
    const tests = reach.usedBy ?? (isWide ? files.flatMap((file) => file.tests) : reach.tests);
    const loadMs = [...groups].reduce((sum, group) => sum + group.loadMs, 0);
    return tests.reduce((sum, { ms }) => sum + ms, loadMs);
  }

  async judge(faults: readonly Fault[], lanes: Lanes): Promise<void> {
    this.#freshStarts ??= freshStarts(this.#bench, lanes);
    // Faults that act on load go last, once their neighbours have shown which tests to try.
    const isLate = (fault: Fault): number => {
      const reach = this.#reachOf(fault);
      return Number(reach !== undefined && actsOnLoad(reach));
    };
    const inTurn = faults.toSorted((a, b) => isLate(a) - isLate(b));
    for (const fault of inTurn.toReversed()) this.#begin(fault, true);
    await lanes.each((lane) => this.#queue.work(lane, (job) => this.#advance(lane, job)));
  }

  #reachOf(fault: Fault): Reach | undefined {
    return this.#baseline.reach.get(this.#bench.siteOf.get(fault) ?? -1);
  }

  #begin(fault: Fault, canSwap: boolean): void {
    const reach = this.#reachOf(fault);
    if (fault.site.kind === "none" || reach?.beyondReload)
      return this.#queue.add(COLD, { fault, trials: null });
    if (!reach) return this.#miss({ fault, trials: [] }, { status: "NoCoverage" });
    const trials = this.#bench.runner.keepsState
      ? planPerFile(reach, fault.file.path)
      : this.#baseline.groups.flatMap((group) =>
          planPerSuite(reach, fault.file.path, group, canSwap),
        );
    const [first] = trials;
    if (first) this.#queue.add(first.group.name, { fault, trials });
    else this.#record(fault, { status: "Pending", reason: "Only a flaky test reaches it" });
  }

  async #advance(lane: Lane, job: Job): Promise<void> {
    const { fault } = job;
    if (job.missed) return this.#finish(job, await this.#checkTypes(lane, fault, job.missed));
    const trial = job.trials?.shift();
    if (!trial) return this.#finish(job, await this.#cold.judge(lane, fault, false));
    if (job.freshStart) await (job.freshStart === "copy" ? lane.close() : lane.forget());
    const outcome = await this.#trials.run(lane, fault, trial);
    switch (outcome.kind) {
      case "passed":
        if (trial.glance || trial.guess) return this.#goOn(job);
        return this.#goOn({ ...job, proofs: [...(job.proofs ?? []), trial] });
      case "caught":
        return this.#finish(job, { status: "Killed", killer: outcome.killer });
      case "endless":
        return this.#finish(job, { status: "Timeout", reason: "It makes a loop endless" });
      case "needs-reload":
        return this.#begin(fault, false);
      case "flaky":
        this.#quarantine(outcome.test);
        return this.#begin(fault, true);
      case "unreliable":
        if (this.#learnFrom(trial, outcome.test)) return this.#begin(fault, true);
        return this.#queue.add(COLD, { ...job, trials: null });
      case "crashed":
      case "deadline":
        return this.#finish(job, await this.#cold.judge(lane, fault, outcome.kind === "deadline"));
    }
  }

  #goOn(job: Job): void {
    const next = job.trials?.[0];
    if (next) return this.#queue.add(next.group.name, job);
    const freshStart = this.#freshStarts?.get(job.fault.file);
    if (job.freshStart || !freshStart) return this.#miss(job, { status: "Survived" });
    this.#goOn({ ...job, freshStart, trials: job.proofs?.slice(0, MOST_FRESH_STARTS) ?? [] });
  }

  #miss(job: Job, missed: FaultVerdict): void {
    if (this.#bench.runner.checksTypes?.()) this.#queue.add(TYPES, { ...job, missed });
    else this.#finish(job, missed);
  }

  async #checkTypes(lane: Lane, fault: Fault, missed: FaultVerdict): Promise<FaultVerdict> {
    const check = await lane.checkTypes(fault);
    if (check === "unknown") return this.#cold.judge(lane, fault, false);
    return check === "accepted" ? missed : { status: "Killed", reason: check.error };
  }

  /** A test failed with no fault. Widens what is run with it; if nothing is wider, it is flaky. */
  #learnFrom({ group, tests, files }: Trial, test: Test | undefined): boolean {
    if (tests) {
      const suspects = test && !test.file.orderMatters ? [test] : tests;
      for (const { file } of suspects) file.orderMatters = true;
    } else if (files) {
      group.orderMatters = true;
    } else if (test?.isRecalled) {
      // It was only taken to pass.
      const name = `${test.file.path} > ${test.name}`;
      throw redBaseline(this.#bench, [{ name, message: "It fails with no fault planted." }], "");
    } else if (test) {
      this.#quarantine(test);
    }
    return Boolean(tests ?? files ?? test);
  }

  #quarantine(test: Test): void {
    this.#trials.quarantine(test);
    for (const fault of this.#caughtBy.get(test)?.splice(0) ?? []) this.#begin(fault, true);
  }

  #finish({ fault }: Job, verdict: FaultVerdict): void {
    const { killer } = verdict;
    if (killer?.flaky) return this.#begin(fault, true);
    if (killer) {
      const caught = this.#caughtBy.get(killer) ?? [];
      caught.push(fault);
      this.#caughtBy.set(killer, caught);
    }
    this.#record(fault, verdict);
  }
}
