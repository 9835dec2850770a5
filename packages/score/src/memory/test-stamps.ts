import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { isWithin } from "@proctor/runners";
import type { Test } from "../baseline/baseline.ts";
import type { GroupFacts, TestFacts } from "../baseline/group-facts.ts";
import { digest } from "../cache/digest.ts";
import type { SuiteInputs } from "../cache/suite-inputs.ts";
import { isTestFile, isTestPath, languageOf } from "../discovery/source-paths.ts";
import type { Fault } from "../faults/fault.ts";
import type { Workbench } from "../lanes/workbench.ts";
import { type TestBodies, hasTitle, testBodies } from "../selection/test-bodies.ts";
import { type CodeMap, type Unit, closureOf, stampOf } from "./code-map.ts";
import { declarationsFor } from "./registrations.ts";
import { wordsIn } from "./statements.ts";

const RENAMED_IMPORT = /\w+(?=\s+as\s)/g;

interface TestText {
  text: string;
  words: ReadonlySet<string>;
  bodies: TestBodies | undefined;
  /** A digest of the other test files that it imports. */
  borrowed: string;
}

/**
 * A digest, for each test, of all that it rests on. While that is unchanged, so is what the test does.
 *
 * - Every test rests on each file that is neither source nor a test file, and on ambient statements.
 * - It rests on its own text, its file's text outside other tests, and the functions that it runs.
 * - It rests on functions that run while its group loads, or only for whichever test comes first.
 * - It rests on the declarations of the routes that its file calls, and on all of them if it runs no function.
 * - All of those rest on the top-level statements that they name.
 */
export class TestStamps {
  readonly #bench: Workbench;
  readonly #code: CodeMap;
  readonly #stamps = new Map<string, string>();
  readonly #own = new Map<string, string>();
  /** The keys of the tests that use each top-level statement with a fault in it. */
  readonly #users = new Map<Unit, string[]>();
  readonly #sharedUnits: Set<Unit>;
  readonly #shared: string;

  static async of(
    facts: readonly GroupFacts[],
    bench: Workbench,
    inputs: SuiteInputs,
    code: CodeMap,
  ): Promise<TestStamps> {
    const paths = new Set(facts.flatMap(({ tests }) => tests.map(({ file }) => file)));
    const rooted = new Set([...paths].map((path) => posix.join(bench.directory, path)));
    const isTest = (path: string): boolean =>
      rooted.has(path) || inputs.testFiles.includes(path) || isTestFile(path);
    const stamps = new TestStamps(bench, inputs, code, isTest);
    const texts = new Map<string, TestText>();
    for (const file of paths) {
      const path = posix.join(bench.directory, file);
      const text = read(bench, path);
      const imported = text ? [...inputs.graph.closure([path])] : [];
      const borrowed = inputs.files.digestOf(imported.filter((it) => it !== path && isTest(it)));
      texts.set(file, {
        text,
        borrowed,
        words: new Set(wordsIn(text)),
        bodies: code.paths.has(path) ? undefined : await testBodies(path, text),
      });
    }
    for (const group of facts) stamps.#addGroup(group, texts);
    return stamps;
  }

  private constructor(
    bench: Workbench,
    { files, graph }: SuiteInputs,
    code: CodeMap,
    isTest: (path: string) => boolean,
  ) {
    this.#bench = bench;
    this.#code = code;
    const isOther = (path: string): boolean => !code.paths.has(path) && !isTest(path);
    // Prose counts where any code names it.
    const others = [...graph.closure(files.essential)].filter(isOther);
    const helpers = others.filter(
      (path) => languageOf(path) && isWithin(path, bench.directory) && isTestPath(path),
    );
    const named = helpers.flatMap((path) => code.namedIn(read(bench, path)));
    this.#sharedUnits = closureOf([...code.ambient, ...named]);
    for (const unit of bench.faults.flatMap((fault) => code.unitOf(fault) ?? []))
      if (!unit.isBody && !this.#sharedUnits.has(unit)) this.#users.set(unit, []);
    this.#shared = files.digestOf(others) + stampOf(this.#sharedUnits);
  }

  of({ key }: { key: string }): string {
    return this.#stamps.get(key) ?? "";
  }

  /** Names a test for as long as its own text stays, wherever it moves in its file. */
  identityOf({ key }: { key: string }): string {
    return this.#own.get(key) ?? "";
  }

  ofVerdict(fault: Fault, tests: readonly Test[]): string {
    const unit = this.#code.unitOf(fault);
    const stamps = tests.filter(({ flaky }) => !flaky).map((test) => this.of(test));
    return [this.#shared, stampOf(closureOf(unit ? [unit] : [])), ...stamps.sort()].join();
  }

  /** The keys of the tests that use a fault's top-level statement. Undefined where any test may. */
  usersOf(fault: Fault | undefined): string[] | undefined {
    const unit = this.#code.unitOf(fault);
    return unit && this.#users.get(unit);
  }

  #addGroup({ tests, loads }: GroupFacts, texts: ReadonlyMap<string, TestText>): void {
    const bodiesAt = (sites: number[]): Unit[] =>
      this.#unitsAt(sites).filter(({ isBody }) => isBody);
    const loadedBy = (file: string | null): Unit[] =>
      bodiesAt(loads.filter((load) => load.file === file).flatMap(({ reached }) => reached));
    const forAll = closureOf([
      ...loadedBy(null),
      ...bodiesAt(tests.flatMap(({ varying }) => varying)),
    ]);
    for (const unit of forAll) this.#users.delete(unit);
    const ofGroup = this.#shared + stampOf(forAll);
    const { registrations } = this.#code;
    const declared = new Map<string, Unit[]>();
    for (const [path, own] of Map.groupBy(tests, ({ file }) => file)) {
      const reached = new Set(bodiesAt(own.flatMap((test) => test.reached)));
      const words = texts.get(path)?.words ?? new Set();
      declared.set(path, declarationsFor(registrations, words, reached));
    }
    const all = registrations.map(({ holder }) => holder);
    for (const test of tests) {
      const file = texts.get(test.file);
      if (!file) continue;
      const { own, rest, spoken } = textOf(test, file);
      const units = closureOf([
        ...this.#unitsAt(test.reached),
        ...loadedBy(test.file),
        ...(test.reached.length > 0 || test.skipped ? (declared.get(test.file) ?? []) : all),
        ...this.#code.namedIn(spoken, file.words),
      ]);
      for (const unit of units) this.#users.get(unit)?.push(test.key);
      this.#own.set(test.key, digest([test.file, test.name, own].join("\0")));
      this.#stamps.set(
        test.key,
        digest([ofGroup, file.borrowed, own, rest, stampOf(units)].join("\0")),
      );
    }
  }

  #unitsAt(sites: readonly number[]): Unit[] {
    return sites.flatMap((site) => this.#code.unitOf(this.#bench.faults[site]) ?? []);
  }
}

/** `spoken` holds every name that the test's text may use. */
function textOf(
  { file, name }: TestFacts,
  { text, bodies }: TestText,
): { own: string; rest: string; spoken: string } {
  const titled = bodies?.tests.filter(({ title }) => hasTitle(file, name, title)) ?? [];
  if (!bodies || titled.length === 0) return { own: text, rest: "", spoken: text };
  const own = titled.map((test) => test.text).join("\n");
  const renamed = text.match(RENAMED_IMPORT)?.join(" ") ?? "";
  return { own, rest: bodies.rest, spoken: [own, bodies.spacedRest, renamed].join(" ") };
}

function read({ tree }: Workbench, path: string): string {
  const file = join(tree.root, path);
  return existsSync(file) ? readFileSync(file, "utf8") : "";
}
