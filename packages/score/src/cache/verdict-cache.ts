import type { Baseline, Reach, Test } from "../baseline/baseline.ts";
import type { Fault } from "../faults/fault.ts";
import type { Workbench } from "../lanes/workbench.ts";
import type { TestStamps } from "../memory/test-stamps.ts";
import type { FaultVerdict } from "../verdicts/verdict.ts";
import { digest } from "./digest.ts";
import type { SuiteInputs } from "./suite-inputs.ts";
import { VerdictInputs } from "./verdict-inputs.ts";
import type { StoredVerdict, VerdictStore } from "./verdict-store.ts";

const SAVE_EVERY_MS = 1_000;
/** Checking that no file has changed may take this share of a run's time. */
const CHECKING_SHARE = 0.02;

/** One suite's earlier verdicts. Each is reused while the whole project, or all that it rests on, is unchanged. */
export class VerdictCache {
  readonly #store: VerdictStore;
  readonly #bench: Workbench;
  readonly #suite: SuiteInputs;
  readonly #seenByPlaywright: ReadonlySet<string>;
  readonly #project: string;
  readonly #tests = new Map<string, Test>();
  #baseline: Baseline | undefined;
  #inputs: VerdictInputs | undefined;
  #stamps: TestStamps | undefined;
  #unsaved: StoredVerdict[] = [];
  #saveAt = 0;

  constructor(store: VerdictStore, bench: Workbench, suite: SuiteInputs) {
    this.#store = store;
    this.#bench = bench;
    this.#suite = suite;
    this.#project = suite.digestOfAll();
    const judgedTwice = bench.projects.filter(({ playwrightIn }) => playwrightIn);
    this.#seenByPlaywright = new Set(judgedTwice.flatMap(({ sources }) => sources));
  }

  /** Whether the fault has a verdict that holds whatever the baseline shows. */
  isSettled(fault: Fault): boolean {
    return this.#store.entries.get(fault.id)?.project === this.#seal(fault, this.#project);
  }

  /** Call before `reuse` and `keep`, where there is one. */
  useBaseline(baseline: Baseline, stamps: TestStamps | undefined): void {
    this.#baseline = baseline;
    this.#stamps = stamps;
    for (const test of baseline.tests.values()) this.#tests.set(this.#keyOf(test), test);
  }

  lastKiller(fault: Fault): Test | undefined {
    return this.#tests.get(this.#store.entries.get(fault.id)?.killer ?? "");
  }

  reuse(fault: Fault): FaultVerdict | undefined {
    const entry = this.#store.entries.get(fault.id);
    const killer = this.lastKiller(fault);
    if (!entry || killer?.flaky || (entry.killer !== undefined && !killer)) return undefined;
    const verdict = { status: entry.status, reason: entry.reason, killer };
    if (this.isSettled(fault)) return verdict;
    if (entry.inputs === undefined || entry.inputs !== this.#inputsOf(fault, verdict))
      return undefined;
    this.#unsaved.push({ ...entry, project: this.#seal(fault, this.#project) });
    return verdict;
  }

  keep(fault: Fault, verdict: FaultVerdict): void {
    const { status, reason, killer } = verdict;
    // It still takes the place of an earlier verdict, whose test has turned out to be flaky.
    const holds = status !== "Pending";
    this.#unsaved.push({
      id: fault.id,
      status,
      reason,
      killer: killer && this.#keyOf(killer),
      project: holds ? this.#seal(fault, this.#project) : "",
      inputs: holds ? this.#inputsOf(fault, verdict) : undefined,
    });
    if (performance.now() >= this.#saveAt) this.save();
  }

  save(): void {
    const began = performance.now();
    const entries = this.#unsaved.splice(0);
    if (entries.length > 0 && this.#suite.files.areUnchanged()) this.#store.add(entries);
    const now = performance.now();
    this.#saveAt = now + Math.max(SAVE_EVERY_MS, (now - began) / CHECKING_SHARE);
  }

  #inputsOf(fault: Fault, { status, killer }: FaultVerdict): string | undefined {
    if (!this.#baseline || fault.site.kind === "none") return undefined;
    const reach = this.#baseline.reach.get(this.#bench.siteOf.get(fault) ?? -1);
    const missed = status === "Survived" || status === "NoCoverage";
    // A type error can arise in any file that a test loads.
    if (missed && this.#bench.runner.checksTypes?.()) return undefined;
    // A catch with no test to its name, such as a crash, may have come from anywhere.
    if (reach?.beyondReload || !(killer ?? missed)) return undefined;
    // Nothing shows what a browser's tests rest on.
    if (missed && this.#seenByPlaywright.has(fault.file.path)) return undefined;
    const { files, graph, surroundings } = this.#suite;
    if (this.#stamps)
      return digest(
        surroundings + this.#stamps.ofVerdict(fault, killer ? [killer] : testsFor(reach)),
      );
    this.#inputs ??= new VerdictInputs(this.#bench, this.#baseline, files, graph);
    return this.#seal(
      fault,
      killer ? this.#inputs.ofCatch(fault, killer) : this.#inputs.ofMiss(fault, reach),
    );
  }

  /** A name can hold a secret that the test was given, and a portable file leaves the machine. */
  #keyOf(test: Test): string {
    const { key } = test;
    // A stamp lets a verdict outlast a test's place in its file.
    if (this.#stamps) return digest(`${test.file.path} ${test.name} ${this.#stamps.of(test)}`);
    return this.#store.isPortable ? digest(key) : key;
  }

  #seal({ start, end, replacement }: Fault, files: string): string {
    return digest(JSON.stringify([this.#suite.surroundings, files, start, end, replacement]));
  }
}

/** All that had to pass for a fault to be missed. */
function testsFor(reach: Reach | undefined): Test[] {
  if (!reach || reach.usedBy) return reach?.usedBy ?? [];
  const groups = [...reach.loadedByGroups, ...reach.statefulIn];
  const files = [...reach.loadedByFiles, ...groups.flatMap((group) => group.files)];
  return [...new Set([...reach.tests, ...files.flatMap(({ tests }) => tests)])];
}
