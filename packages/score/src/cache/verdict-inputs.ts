import { posix } from "node:path";
import type { Baseline, Reach, Test, TestFile } from "../baseline/baseline.ts";
import type { ImportGraph } from "../discovery/import-graph.ts";
import { languageOf } from "../discovery/source-paths.ts";
import type { Fault } from "../faults/fault.ts";
import type { Workbench } from "../lanes/workbench.ts";
import { digest } from "./digest.ts";
import type { ProjectFiles } from "./project-files.ts";

/**
 * Digests of the files that verdicts rest on.
 *
 * - Every verdict rests on its fault's file, and on all that is neither a test file nor scored
 *   source (config, helpers, data, snapshots), with whatever that imports.
 * - A catch also rests on the file of the test that caught it, and a miss on the files of all the
 *   tests that reach it.
 * - A test file rests on what it imports, on the source that its tests run, and on the files that
 *   it must be run with.
 */
export class VerdictInputs {
  readonly #bench: Workbench;
  readonly #files: ProjectFiles;
  readonly #graph: ImportGraph;
  readonly #shared: string;
  readonly #byTestFile = new Map<TestFile, string>();
  readonly #sourcesLoaded = new Map<TestFile, Set<string>>();

  constructor(bench: Workbench, baseline: Baseline, files: ProjectFiles, graph: ImportGraph) {
    this.#bench = bench;
    this.#files = files;
    this.#graph = graph;
    const testFiles = baseline.groups.flatMap((group) => group.files);
    const own = new Set([
      ...testFiles.map((file) => this.#pathOf(file)),
      ...bench.sites.map(({ file }) => file),
    ]);
    const others = files.essential.filter((path) => !own.has(path));
    // Source that nothing imports by name, such as a plugin, may be there for any test.
    const named = graph.closure([...others, ...testFiles.map((file) => this.#pathOf(file))]);
    const unnamed = [...baseline.reach]
      .filter(([, { loadedByGroups }]) => loadedByGroups.size > 0)
      .flatMap(([site]) => bench.sites[site]?.file ?? [])
      .filter((path) => !named.has(path));
    this.#shared = files.digestOf(graph.closure([...others, ...unnamed]));
    for (const [site, { loadedByFiles }] of baseline.reach) {
      for (const file of loadedByFiles) {
        const sources = this.#sourcesLoaded.get(file) ?? new Set();
        this.#sourcesLoaded.set(file, sources.add(bench.sites[site]?.file ?? ""));
      }
    }
  }

  ofCatch(fault: Fault, killer: Test): string {
    return this.#combine(fault, [killer.file]);
  }

  ofMiss(fault: Fault, reach: Reach | undefined): string {
    const files = new Set([
      ...(reach?.tests.map(({ file }) => file) ?? []),
      ...(reach?.loadedByFiles ?? []),
      ...[...(reach?.loadedByGroups ?? []), ...(reach?.statefulIn ?? [])].flatMap(
        (group) => group.files,
      ),
    ]);
    return this.#combine(fault, files);
  }

  #combine(fault: Fault, testFiles: Iterable<TestFile>): string {
    const all = new Set<TestFile>(testFiles);
    for (const group of new Set([...all].map((file) => file.group))) {
      const together = group.orderMatters ? group.files : group.entangled;
      if (together.some((file) => all.has(file))) for (const file of together) all.add(file);
    }
    const digests = [...all].map((file) => this.#ofTestFile(file)).sort();
    return digest([this.#shared, this.#files.digestOf([fault.file.path]), ...digests].join());
  }

  #ofTestFile(file: TestFile): string {
    let known = this.#byTestFile.get(file);
    if (known === undefined) {
      const path = this.#pathOf(file);
      // Doctests in prose may import anything.
      const imports = languageOf(path) ? [] : this.#files.essential;
      const run = [...file.closeness.keys(), ...(this.#sourcesLoaded.get(file) ?? [])];
      const flaky = file.tests.filter((test) => test.flaky).map(({ key }) => key);
      known = [
        path,
        this.#files.digestOf(this.#graph.closure([path, ...imports, ...run])),
        ...flaky,
      ].join();
      this.#byTestFile.set(file, known);
    }
    return known;
  }

  #pathOf(file: TestFile): string {
    return posix.join(this.#bench.directory, file.path);
  }
}
