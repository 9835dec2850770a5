import { z } from "zod";
import type { GroupFacts } from "../baseline/group-facts.ts";

const sites = z.array(z.int().nonnegative());

const testSchema = z.object({
  key: z.string(),
  file: z.string(),
  name: z.string(),
  ms: z.number(),
  slowestMs: z.number(),
  skipped: z.boolean(),
  reached: sites,
  varying: sites,
  replayable: z.boolean(),
  passesReversed: z.boolean(),
  flaky: z.boolean(),
  stamp: z.string(),
});

const groupSchema = z.object({
  group: z.string(),
  tests: z.array(testSchema),
  loads: z.array(
    z.object({
      file: z.string().nullable(),
      ms: z.number(),
      reached: sites,
      beyondReload: z.boolean().default(false),
    }),
  ),
  loopSteps: z.number(),
  needsNewRunner: z.boolean(),
  orderMatters: z.boolean(),
  entangled: z.array(z.string()),
});

/** What is kept of a slow suite's baseline. Its sites are places in `faults`. */
export const suiteRecordSchema = z.object({
  version: z.literal(1),
  surroundings: z.string(),
  /** When the whole suite last ran, as `Date.now()` gave it. */
  wholeAt: z.number(),
  faults: z.array(z.string()),
  /** A digest of each test file. */
  files: z.record(z.string(), z.string()),
  groups: z.array(groupSchema),
  registrations: z.array(z.string()),
  /** When each flaky test was found to be so, by its identity. */
  flakySince: z.record(z.string(), z.number()),
});

export type SuiteRecord = z.infer<typeof suiteRecordSchema>;

/** Its groups, in today's sites. A fault that no longer exists is dropped, and the stamps tell what that means. */
export function factsIn(record: SuiteRecord, ids: readonly string[]): GroupFacts[] {
  const siteOf = new Map(ids.map((id, site) => [id, site]));
  const today = (old: number[]): number[] =>
    old.flatMap((site) => siteOf.get(record.faults[site] ?? "") ?? []);
  return record.groups.map(({ group, tests, loads, ...rest }) => ({
    ...rest,
    name: group,
    isCursory: false,
    loads: loads.map((load) => ({ ...load, reached: today(load.reached) })),
    tests: tests.map((test) => ({
      ...test,
      reached: today(test.reached),
      varying: today(test.varying),
      isRecalled: true,
    })),
  }));
}
