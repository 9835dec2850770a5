import type { Test } from "../baseline/baseline.ts";
import type { Fault } from "../faults/fault.ts";

/** Remembers which tests caught faults where, since the same ones tend to catch their neighbours. */
export class KillerHistory {
  readonly #kills = new Map<string, Map<Test, number>>();

  add(fault: Fault, killer: Test): void {
    for (const place of placesOf(fault)) {
      const kills = this.#kills.get(place) ?? new Map<Test, number>();
      kills.set(killer, (kills.get(killer) ?? 0) + 1);
      this.#kills.set(place, kills);
    }
  }

  /** Best first, by the chance of a catch for the time spent. */
  rank(fault: Fault, tests: readonly Test[]): Test[] {
    const [onLine, inFunction] = placesOf(fault).map((place) => this.#kills.get(place));
    const promise = (test: Test): number => {
      const record = 1 + 20 * (onLine?.get(test) ?? 0) + 4 * (inFunction?.get(test) ?? 0);
      // A test that runs little else is more likely to be about this code.
      return record / Math.sqrt(test.sitesReached + 1) / (test.ms + 2);
    };
    return tests
      .map((test) => ({ test, promise: promise(test) }))
      .sort((a, b) => b.promise - a.promise)
      .map(({ test }) => test);
  }
}

function placesOf({ file, location, enclosing }: Fault): string[] {
  return [`${file.path}:${location.start.line}`, `${file.path} ${enclosing}`];
}
