import { projectFinder } from "./projects.ts";
import type { Mutant, ScoreReport } from "./report.ts";
import { outOfScope, unscoredFile } from "./scope.ts";

/** One of `count` parts of a score, counted from 1. */
export interface Shard {
  index: number;
  count: number;
}

const NOT_RETURNED = "Its shard saw other source";
const FLAKY_ELSEWHERE = "The test that caught it is flaky";

/**
 * The report that one run would have given, from those of its shards in their order. Each fault has
 * the verdict of the one shard that did not leave it to another.
 */
export function mergeShards([first, ...others]: readonly ScoreReport[]): ScoreReport {
  if (!first) throw new Error("There is no shard to merge.");
  const shards = [first, ...others];
  const tests = new MergedTests();
  const details = shards.map(({ proctor }) => proctor);
  const flakyTests = new Set(details.flatMap((each) => each.flakyTests));

  const owned = new Map<string, Mutant>();
  for (const shard of shards) {
    const renumber = tests.add(shard);
    for (const [path, { source, mutants }] of Object.entries(shard.files)) {
      if (source !== first.files[path]?.source) continue;
      for (const { killedBy, coveredBy, ...mutant } of mutants) {
        if (mutant.statusReason === outOfScope.shard || owned.has(mutant.id)) continue;
        owned.set(mutant.id, {
          ...mutant,
          ...(killedBy && { killedBy: renumber(killedBy) }),
          ...(coveredBy && { coveredBy: renumber(coveredBy) }),
        });
      }
    }
  }

  function verdictFor(mutant: Mutant): Mutant {
    const own = owned.get(mutant.id);
    if (!own) return { ...mutant, statusReason: NOT_RETURNED };
    const { killedBy, ...rest } = own;
    const isDoubtful = killedBy?.some((id) => flakyTests.has(tests.titleOf(id)));
    return isDoubtful ? { ...rest, status: "Pending", statusReason: FLAKY_ELSEWHERE } : own;
  }
  // A project that failed in any shard has only part of a score.
  const projects = first.proctor.projects?.map(
    (own, at) =>
      details
        .map((each) => each.projects?.[at])
        .find((it) => it?.failure && it.directory === own.directory) ?? own,
  );
  const projectOf = projectFinder(projects ?? []);
  const { scored = [], unscored = [] } = Object.groupBy(
    Object.entries(first.files),
    ([path, { language }]) => (projectOf(path, language)?.failure ? "unscored" : "scored"),
  );
  const files = scored.map(
    ([path, file]) => [path, { ...file, mutants: file.mutants.map(verdictFor) }] as const,
  );
  const sum = (figure: "unsampled" | "reused" | "testSeconds"): number =>
    details.reduce((total, each) => total + (each[figure] ?? 0), 0);
  return {
    ...first,
    files: Object.fromEntries(files),
    testFiles: Object.fromEntries(tests.files),
    proctor: {
      ...first.proctor,
      ...(projects && { projects }),
      skippedFiles: [
        ...first.proctor.skippedFiles,
        ...unscored.map(([path]) => ({ path, reason: unscoredFile.broken, gap: true })),
      ],
      flakyTests: [...flakyTests],
      unsampled: sum("unsampled"),
      reused: sum("reused"),
      seconds: Math.max(...details.map(({ seconds }) => seconds)),
      testSeconds: sum("testSeconds"),
    },
  };
}

/** Every shard's tests. A test is known by its file, its name and its place among those so named. */
class MergedTests {
  readonly files = new Map<string, ScoreReport["testFiles"][string]>();
  readonly #ids = new Map<string, string>();
  readonly #titles: string[] = [];

  /** Returns a way to turn the shard's ids into the merged report's. */
  add({ testFiles }: ScoreReport): (ids: string[]) => string[] {
    const merged = new Map<string, string>();
    const seen = new Map<string, number>();
    const all = Object.entries(testFiles).flatMap(([path, file]) =>
      file.tests.map((test) => ({ path, ...test })),
    );
    for (const { path, id, name } of all.sort((a, b) => Number(a.id) - Number(b.id))) {
      const title = `${path} > ${name}`;
      seen.set(title, (seen.get(title) ?? 0) + 1);
      const key = `${seen.get(title)} ${title}`;
      merged.set(id, this.#ids.get(key) ?? this.#addTest(key, path, name, title));
    }
    return (ids) => ids.flatMap((id) => merged.get(id) ?? []);
  }

  /** As `flakyTests` names it. */
  titleOf(id: string): string {
    return this.#titles[Number(id)] ?? "";
  }

  #addTest(key: string, path: string, name: string, title: string): string {
    const id = String(this.#titles.push(title) - 1);
    const file = this.files.get(path) ?? { tests: [] };
    file.tests.push({ id, name });
    this.files.set(path, file);
    this.#ids.set(key, id);
    return id;
  }
}
