import { z } from "zod";
import { tallySchema } from "../score/tally.ts";
import { failureSchema } from "./failure.ts";

/** In order. A worker reports the first two, and the score engine the rest. */
export const scorePhase = z.enum([
  "checkout",
  "install",
  "discover",
  "setup",
  "baseline",
  "faults",
]);
export const runPhase = z.enum([
  ...scorePhase.options,
  "questions",
  "tests",
  "repair",
  "draft",
  "check",
  "heal",
  "rooms",
]);

export const progressSchema = z.object({
  type: z.literal("progress"),
  phase: runPhase,
  /** What is happening, such as "Running your tests with pytest". */
  message: z.string(),
  /** Present in the `faults` phase. */
  faults: z
    .object({
      done: z.int(),
      total: z.int(),
      caught: z.int(),
      missed: z.int(),
      secondsLeft: z.number().nullable(),
    })
    .optional(),
});

/** One line of `proctor score --json`. The last line is `finished` or `failed`. */
export const scoreEventSchema = z.discriminatedUnion("type", [
  progressSchema,
  z.object({ type: z.literal("finished"), tally: tallySchema }),
  z.object({ type: z.literal("failed"), failure: failureSchema }),
]);

/** Seconds in each phase, summed over a run's shards. */
export type Timings = Partial<Record<RunPhase, number>>;
export type RunPhase = z.infer<typeof runPhase>;
export type Progress = z.infer<typeof progressSchema>;
export type ScoreEvent = z.infer<typeof scoreEventSchema>;
