import { posix } from "node:path";
import type { TestKey } from "@proctor/runners";
import type { Baseline } from "../baseline/baseline.ts";
import type { GroupFacts } from "../baseline/group-facts.ts";
import { digest } from "../cache/digest.ts";
import type { SuiteInputs } from "../cache/suite-inputs.ts";
import type { VerdictStore } from "../cache/verdict-store.ts";
import type { Workbench } from "../lanes/workbench.ts";
import type { ScoreOptions } from "../score-options.ts";
import { CodeMap, stampOf } from "./code-map.ts";
import { narrowLoads } from "./narrow-loads.ts";
import type { Registration } from "./registrations.ts";
import { type SuiteRecord, factsIn, suiteRecordSchema } from "./suite-record.ts";
import { TestStamps } from "./test-stamps.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
const WHOLE_EVERY_MS = 7 * DAY_MS;
const FLAKY_FOR_MS = 30 * DAY_MS;

export interface Recall {
  /** By group, the tests that no change affects. A runner that keeps state has all of a group's, or none. */
  groups: Map<string, GroupFacts>;
  flaky: TestKey[];
  /** Whether new code may be there for tests that were not run, as middleware is. */
  missesNewCode(facts: readonly GroupFacts[]): boolean;
  /** Tests are known by their places. This leaves out the files where those have moved, if any have. */
  withoutMoved(facts: readonly GroupFacts[]): Recall | undefined;
}

/** Keeps a slow suite's baseline, so that later runs need only the tests that a change affects. */
export class SuiteMemory {
  readonly #store: VerdictStore;
  readonly #bench: Workbench;
  readonly #inputs: SuiteInputs;
  readonly #name: string;
  readonly #mayBeOld: boolean;
  #record: SuiteRecord | undefined;
  #code: Promise<CodeMap> | undefined;
  #stamps: TestStamps | undefined;

  constructor(store: VerdictStore, bench: Workbench, inputs: SuiteInputs, options: ScoreOptions) {
    const { directory, runner, testPaths } = bench;
    this.#store = store;
    this.#bench = bench;
    this.#inputs = inputs;
    this.#name = digest(JSON.stringify([directory, runner.plants, testPaths, options.paths ?? []]));
    // A change is not made to wait for the weekly whole run.
    this.#mayBeOld = options.base !== undefined;
    const stored = store.records.get(this.#name);
    this.#record = stored && suiteRecordSchema.safeParse(stored).data;
  }

  /** Undefined unless an earlier run found the suite slow. */
  async recall(): Promise<Recall | undefined> {
    const record = this.#record;
    if (!record) return undefined;
    const { faults, runner } = this.#bench;
    const facts = factsIn(
      record,
      faults.map(({ id }) => id),
    );
    const code = await this.#codeMap();
    const stamps = await TestStamps.of(facts, this.#bench, this.#inputs, code);
    const before = new Map(
      record.groups.flatMap(({ tests }) => tests.map((it) => [it.key, it.stamp])),
    );
    const files = new Set(
      Object.keys(record.files).filter((it) => record.files[it] === this.#digestOf(it)),
    );
    const holds =
      record.surroundings === this.#inputs.surroundings &&
      (this.#mayBeOld || Date.now() - record.wholeAt < WHOLE_EVERY_MS);

    const groups = new Map<string, GroupFacts>();
    for (const group of holds ? facts : []) {
      const affected = group.tests.filter(
        (it) => !files.has(it.file) || stamps.of(it) !== before.get(it.key),
      );
      if (runner.keepsState ? affected.length > 0 : group.orderMatters) continue;
      const tests = withoutAffected(group, affected);
      if (tests.length > 0) groups.set(group.name, { ...group, tests });
    }
    const known = new Set(record.registrations);
    const isNew = ({ holder }: Registration): boolean => !known.has(stampOf([holder]));
    const recall: Recall = {
      groups,
      flaky: facts
        .flatMap(({ tests }) => tests)
        .filter((test) => files.has(test.file) && this.#isStillFlaky(stamps.identityOf(test)))
        .map(({ key }) => key),
      missesNewCode(now) {
        const sites = now.flatMap(({ tests }) => tests.flatMap(({ reached }) => reached));
        const reached = new Set([...new Set(sites)].map((site) => code.unitOf(faults[site])));
        const isUnreached = ({ bodies }: Registration): boolean =>
          !bodies.some((body) => reached.has(body));
        return (
          code.registrations.some((it) => isNew(it) && (!it.route || isUnreached(it))) ||
          code.namedRegistrations.some((it) => isNew(it) && isUnreached(it))
        );
      },
      withoutMoved(now) {
        const moved = movedFiles(facts, now);
        if (moved.size === 0) return undefined;
        const stays = ({ file }: { file: string }): boolean => !moved.has(file);
        const kept = [...groups].map(
          ([name, it]) => [name, { ...it, tests: it.tests.filter(stays) }] as const,
        );
        return { ...recall, groups: new Map(kept) };
      },
    };
    return recall;
  }

  /** Returns a slow suite's stamps, and marks in the baseline what they show. */
  async remember(baseline: Baseline): Promise<TestStamps | undefined> {
    if (!baseline.isSlow) {
      this.forget();
      return undefined;
    }
    const code = await this.#codeMap();
    const stamps = await TestStamps.of(baseline.facts, this.#bench, this.#inputs, code);
    this.#stamps = stamps;
    const tests = [...baseline.tests.values()];
    for (const test of tests) {
      const wasFlaky = this.#isStillFlaky(stamps.identityOf(test));
      test.flaky = wasFlaky || (test.flaky && !test.isRecalled);
    }
    narrowLoads(baseline, this.#bench, stamps);

    const facts = baseline.facts.filter(({ isCursory }) => !isCursory);
    const files = new Set(facts.flatMap((group) => group.tests.map(({ file }) => file)));
    const learned = new Map(baseline.groups.map((group) => [group.name, group]));
    const wasWhole = !tests.some(({ isRecalled }) => isRecalled);
    if (facts.length === 0) return stamps;
    this.#save(baseline, {
      version: 1,
      surroundings: this.#inputs.surroundings,
      wholeAt: wasWhole ? Date.now() : (this.#record?.wholeAt ?? 0),
      faults: this.#bench.faults.map(({ id }) => id),
      files: Object.fromEntries([...files].map((file) => [file, this.#digestOf(file)])),
      registrations: [...code.registrations, ...code.namedRegistrations].map(({ holder }) =>
        stampOf([holder]),
      ),
      flakySince: {},
      groups: facts.map(({ name, tests, loads, loopSteps, needsNewRunner }) => ({
        group: name,
        loopSteps,
        needsNewRunner,
        orderMatters: learned.get(name)?.orderMatters ?? false,
        entangled: learned.get(name)?.entangled.map(({ path }) => path) ?? [],
        loads: loads.map(({ file, ms, reached, beyondReload = false }) => ({
          file,
          ms,
          reached,
          beyondReload,
        })),
        tests: tests.map((test) => ({ ...test, stamp: stamps.of(test) })),
      })),
    });
    return stamps;
  }

  forget(): void {
    if (this.#record) this.#store.addRecord(this.#name, {});
    this.#record = undefined;
  }

  /** For once faults have been tried, which can show more tests to be flaky. */
  rememberFlaky(baseline: Baseline): void {
    const isNews = ({ flaky, key }: { flaky: boolean; key: string }): boolean =>
      flaky && !this.#isStillFlaky(this.#stamps?.identityOf({ key }) ?? "");
    if (this.#stamps && this.#record && [...baseline.tests.values()].some(isNews))
      this.#save(baseline, this.#record);
  }

  #save({ tests }: Baseline, record: SuiteRecord): void {
    const flakySince = [...tests.values()]
      .filter(({ flaky }) => flaky)
      .map((test) => this.#stamps?.identityOf(test) ?? "")
      .map((id) => [id, this.#isStillFlaky(id) ? this.#record?.flakySince[id] : Date.now()]);
    this.#record = {
      ...record,
      flakySince: Object.fromEntries(flakySince) as SuiteRecord["flakySince"],
    };
    if (this.#inputs.files.areUnchanged()) this.#store.addRecord(this.#name, this.#record);
  }

  #isStillFlaky(identity: string): boolean {
    return Date.now() - (this.#record?.flakySince[identity] ?? 0) < FLAKY_FOR_MS;
  }

  #digestOf(testFile: string): string {
    return this.#inputs.files.digestOf([posix.join(this.#bench.directory, testFile)]);
  }

  #codeMap(): Promise<CodeMap> {
    return (this.#code ??= CodeMap.of(this.#bench));
  }
}

/** The partly recalled files that no longer hold the same tests, as when source gives a test its parameters. */
function movedFiles(before: readonly GroupFacts[], now: readonly GroupFacts[]): Set<string> {
  const byFile = (facts: readonly GroupFacts[]) =>
    Map.groupBy(
      facts.flatMap(({ tests }) => tests),
      ({ file }) => file,
    );
  const namesOf = (tests: GroupFacts["tests"] = []): string =>
    tests
      .map(({ key, name }) => `${key} ${name}`)
      .sort()
      .join("\n");
  const old = byFile(before);
  const moved = [...byFile(now)].filter(
    ([file, tests]) =>
      tests.some(({ isRecalled }) => isRecalled) && namesOf(tests) !== namesOf(old.get(file)),
  );
  return new Set(moved.map(([file]) => file));
}

/** Tests that pass only in their order are run together with any that is affected. */
function withoutAffected(
  { tests, entangled }: GroupFacts,
  affected: GroupFacts["tests"],
): GroupFacts["tests"] {
  const ordered = tests
    .filter((test) => !test.skipped && !test.passesReversed)
    .map(({ file }) => file);
  const touched = new Set(affected.map(({ file }) => file));
  const whole = new Set(ordered.filter((file) => touched.has(file)));
  if (entangled.some((file) => touched.has(file))) for (const file of entangled) whole.add(file);
  const isAffected = new Set(affected);
  return tests.filter((test) => !isAffected.has(test) && !whole.has(test.file));
}
