import { z } from "zod";

export const ANALYSIS_FORMAT = 1;
export const ANALYSIS_LIMITS = {
  tests: 100_000,
  groups: 500,
  /** In all groups together, and again among the flaky. */
  failures: 2_000,
  evidence: 12,
  titles: 20,
  notes: 50,
  text: 2_000,
} as const;

const text = z.string().max(ANALYSIS_LIMITS.text);
const notes = z.array(text).max(ANALYSIS_LIMITS.notes);

export const failureOwner = z.enum(["test", "application", "environment", "unknown"]);
export const evidenceStrength = z.enum(["strong", "moderate", "weak"]);

const testIdentity = z.object({
  /** From the repository's root. Empty for an error that belongs to no file. */
  file: text,
  /** Its groups or classes, then its own, with a table's values filled in. None means the whole file. */
  titles: z.array(text).max(ANALYSIS_LIMITS.titles),
  /** Playwright's project. */
  project: text.optional(),
});

export const seenTestSchema = testIdentity.extend({
  /** `flaky` is both a pass and a failure on the same code. */
  outcome: z.enum(["passed", "failed", "flaky", "skipped"]),
});

export const failedTestSchema = testIdentity.extend({
  /** Where in `file` it failed. */
  line: z.int().min(1).optional(),
  /** The other files of the repository that its error passed through. */
  through: z.array(text).max(ANALYSIS_LIMITS.notes).optional(),
  message: text,
  expected: text.optional(),
  actual: text.optional(),
});

export const evidenceSchema = z.object({
  source: z.enum(["error", "reruns", "page", "code", "model"]),
  text,
});

export const failureGroupSchema = z.object({
  /** A hash of the cause and what it concerns, so the same in every run. */
  id: z.string().max(64),
  /** Such as `renamed-element` or `wrong-value`. */
  cause: z.string().max(100),
  summary: text,
  /** Only Proctor's own rules give `test`, never a model. */
  owner: failureOwner,
  strength: evidenceStrength,
  evidence: z.array(evidenceSchema).max(ANALYSIS_LIMITS.evidence),
  advice: text,
  tests: z.array(failedTestSchema).max(ANALYSIS_LIMITS.failures),
});

export const flakyTestSchema = failedTestSchema.extend({
  passes: z.int().min(1),
  failures: z.int().min(1),
  /** What its failures looked like. */
  summary: text,
});

export const analysisSchema = z.object({
  format: z.literal(ANALYSIS_FORMAT),
  createdAt: z.iso.datetime(),
  /** The code that the tests ran on. Null outside git. */
  commit: z
    .string()
    .regex(/^[0-9a-f]{40,64}$/)
    .nullable(),
  /** Files differed from that commit, so this says nothing certain of the commit itself. */
  isDirty: z.boolean(),
  /** Reports that were read, by name, or commands that Proctor ran. */
  origin: z.object({ kind: z.enum(["reports", "run"]), names: notes }),
  /** Past the limit, tests that passed are left out first. */
  tests: z.array(seenTestSchema).max(ANALYSIS_LIMITS.tests),
  /** The tests that only failed. Past the limit, one that `tests` calls failed is in no group. */
  groups: z
    .array(failureGroupSchema)
    .max(ANALYSIS_LIMITS.groups)
    .refine((all) => all.flatMap(({ tests }) => tests).length <= ANALYSIS_LIMITS.failures),
  flaky: z.array(flakyTestSchema).max(ANALYSIS_LIMITS.failures),
  /** What could not be examined, a sentence each. */
  gaps: notes,
  /** The model that refined it. */
  model: text.optional(),
});

export type FailureOwner = z.infer<typeof failureOwner>;
export type TestIdentity = z.infer<typeof testIdentity>;
export type SeenTest = z.infer<typeof seenTestSchema>;
export type FailedTest = z.infer<typeof failedTestSchema>;
export type Evidence = z.infer<typeof evidenceSchema>;
export type FailureGroup = z.infer<typeof failureGroupSchema>;
export type Analysis = z.infer<typeof analysisSchema>;
