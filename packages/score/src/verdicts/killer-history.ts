import type { Test, TestFile } from "../baseline/baseline.ts";
import type { Fault } from "../faults/fault.ts";

/** How much a catch says about the next fault: the same fault, its line, and its function. */
const WEIGHTS = [1000, 20, 4];

/** Remembers which tests caught faults where, since the same ones tend to catch their neighbours. */
export class KillerHistory {
  readonly #kills = new Map<string, Map<Test, number>>();
  readonly #passed = new Map<Fault, Set<string>>();

  add(fault: Fault, killer: Test): void {
    for (const place of placesOf(fault)) {
      const kills = this.#kills.get(place) ?? new Map<Test, number>();
      kills.set(killer, (kills.get(killer) ?? 0) + 1);
      this.#kills.set(place, kills);
    }
  }

  /** These tests passed with the fault at a glance, so they go last in its next trial. */
  addPasses(fault: Fault, keys: readonly string[]): void {
    this.#passed.set(fault, new Set([...(this.#passed.get(fault) ?? []), ...keys]));
  }

  /** Best first, by the catches of their tests at the nearest place that has any. Ties keep their order. */
  rankFiles(fault: Fault, files: readonly TestFile[]): TestFile[] {
    for (const place of placesOf(fault)) {
      const kills = new Map<TestFile, number>();
      for (const [{ file }, count] of this.#kills.get(place) ?? [])
        kills.set(file, (kills.get(file) ?? 0) + count);
      if (files.some((file) => kills.has(file)))
        return files.toSorted((a, b) => (kills.get(b) ?? 0) - (kills.get(a) ?? 0));
    }
    return [...files];
  }

  /** Best first, by the chance of a catch for the time spent. */
  rank(fault: Fault, tests: readonly Test[]): Test[] {
    const records = placesOf(fault).map((place) => this.#kills.get(place));
    const passed = this.#passed.get(fault);
    const repeats = new Map<string, number>();
    const promise = (test: Test): number => {
      if (passed?.has(test.key)) return 0;
      const record = records.reduce(
        (sum, kills, index) => sum + (kills?.get(test) ?? 0) * (WEIGHTS[index] ?? 0),
        0,
      );
      // Tests that take the same path, as the cases of one table do, tend to pass or fail together.
      const path = `${test.file.path} ${test.sitesReached}`;
      const repeat = (repeats.get(path) ?? 0) + 1;
      repeats.set(path, repeat);
      // A test that runs little else is more likely to be about this code.
      return (record + 1 / repeat) / Math.sqrt(test.sitesReached + 1) / (test.ms + 2);
    };
    return tests
      .map((test) => ({ test, promise: promise(test) }))
      .sort((a, b) => b.promise - a.promise)
      .map(({ test }) => test);
  }
}

function placesOf({ id, file, location, enclosing }: Fault): string[] {
  return [id, `${file.path}:${location.start.line}`, `${file.path} ${enclosing}`];
}
