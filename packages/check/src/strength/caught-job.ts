import { readFile } from "node:fs/promises";
import { join, posix } from "node:path";
import { operatorWeight, verdictOf } from "@proctor/core";
import {
  type Fault,
  type OpenSuite,
  type WarmTests,
  findProjects,
  readTree,
  withWarmTests,
} from "@proctor/score";
import { z } from "zod";
import { titlesOf } from "../analysis/attempts.ts";
import { filesOf, isAt } from "../test-runs/test-places.ts";
import {
  filesBySuite,
  isPlaywright,
  keyOf,
  suiteKeySchema,
  testSuites,
} from "../test-runs/test-suites.ts";
import { workspaceJob } from "../workspace/workspace-job.ts";
import { withFaults } from "./open-faults.ts";
import { plantedOf, plantedSchema } from "./planted.ts";

const MOST_FAULTS = 5_000;

const inputSchema = z.object({
  /** Without them, every test of every suite counts. */
  tests: z.array(z.object({ file: z.string(), titles: z.array(z.string()) })).optional(),
  /** By path, the stretches of lines that the change replaced. */
  changedLines: z.record(z.string(), z.array(z.tuple([z.number(), z.number()]))),
  seconds: z.number(),
});
type Input = z.infer<typeof inputSchema>;

const suiteSchema = suiteKeySchema.extend({
  state: z.enum(["examined", "browser", "not-followed"]),
  /** The faults on unchanged lines that those tests reach, and how many of them were tried. */
  reached: z.int(),
  tried: z.int(),
  caught: z.array(plantedSchema).max(MOST_FAULTS),
});
export type CaughtInSuite = z.infer<typeof suiteSchema>;

const NOTHING = { reached: 0, tried: 0, caught: [] };

/** On the base: the faults that some tests reach, and that their files catch. */
export const caughtJob = workspaceJob({
  name: "check-caught",
  input: inputSchema,
  output: z.array(suiteSchema).max(1_000),
  async run(input, context) {
    const tree = await readTree(context.root);
    const all = testSuites(findProjects(tree, [], context.config).suites, tree.files);
    const read = (path: string): Promise<string | undefined> =>
      readFile(join(context.root, path), "utf8").catch(() => undefined);
    const files = input.tests && filesOf(input.tests);
    const chosen = files
      ? [...(await filesBySuite(all, files, read))]
      : all.map((suite) => [suite, []] as const);
    const isUnchanged = ({ file, location: { start, end } }: Fault): boolean =>
      !Object.hasOwn(input.changedLines, file.path) ||
      !input.changedLines[file.path]?.some(([from, to]) => from <= end.line && start.line <= to);

    const results: CaughtInSuite[] = [];
    for (const [suite, own] of chosen) {
      const key = keyOf(suite);
      if (isPlaywright(suite)) {
        results.push({ ...key, ...NOTHING, state: "browser" });
        continue;
      }
      context.onProgress({
        type: "progress",
        phase: "faults",
        message: `Planting faults on the base, for ${key.runner}`,
      });
      const found = await withFaults(context, { key, isWanted: isUnchanged }, (open) => {
        const testPaths = own.map((file) => posix.relative(suite.directory, file));
        const share = { ...input, seconds: input.seconds / chosen.length };
        return withWarmTests({ ...open.bench, testPaths }, context.workers, (tests) =>
          caughtBy(tests, open, share),
        );
      });
      results.push(
        found
          ? { ...key, ...found, state: "examined" }
          : { ...key, ...NOTHING, state: "not-followed" },
      );
    }
    return results;
  },
});

/** The likeliest to be lost come first: those that the fewest other tests reach, and then the weightiest. */
async function caughtBy(
  warm: WarmTests,
  { bench }: OpenSuite,
  { tests, seconds }: Input,
): Promise<Omit<CaughtInSuite, "state" | "runner" | "directory">> {
  const known = new Map<object, boolean>();
  const isTouched = (test: { name: string; file: { path: string } }): boolean => {
    const seen = known.get(test);
    if (seen !== undefined) return seen;
    const file = posix.join(bench.directory, test.file.path);
    const result = { file, titles: titlesOf({ file, name: test.name.replace(/^.*?\.py::/, "") }) };
    const touched = tests?.some((place) => isAt(result, place)) ?? true;
    known.set(test, touched);
    return touched;
  };
  const reached = bench.faults.flatMap((fault) => {
    const reach = warm.reachOf(fault);
    const touched = reach?.tests.filter(isTouched).length ?? 0;
    const isLoaded =
      reach !== undefined && reach.loadedByFiles.size + reach.loadedByGroups.size > 0;
    if (touched === 0 && !isLoaded) return [];
    return { fault, others: touched === 0 ? Infinity : (reach?.tests.length ?? 0) - touched };
  });
  reached.sort(
    (a, b) =>
      a.others - b.others || operatorWeight(b.fault.operator) - operatorWeight(a.fault.operator),
  );

  const result = { reached: reached.length, tried: 0, caught: [] as CaughtInSuite["caught"] };
  const faults = reached.slice(0, MOST_FAULTS).map(({ fault }) => fault);
  if (faults.length === 0) return result;
  await warm.judge(faults, seconds * 1000, (fault, { status }) => {
    result.tried += 1;
    if (verdictOf(status) === "caught") result.caught.push(plantedOf(fault));
  });
  return result;
}
