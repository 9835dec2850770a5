import { PROBLEM_KINDS, ROOM_SEVERITIES } from "@proctor/core";
import { z } from "zod";

const MOST_PROBLEMS = 30;

const prose = (most: number) =>
  z.string().transform((text) => text.trim().slice(0, most).toWellFormed());

const word = <const Options extends readonly [string, ...string[]]>(options: Options) =>
  z.preprocess(
    (typed) =>
      typeof typed === "string" ? typed.trim().toLowerCase().replace(/[ _]/g, "-") : typed,
    z.enum(options),
  );

const evidence = z
  .array(
    z.object({
      source: word(["step", "screen", "file", "reply"]),
      step: z.int().optional().describe("For a step or a screen: the step's number"),
      path: prose(500).optional().describe("For a file"),
      quote: prose(1000).default("").describe("A few words from it, exactly as they stand"),
    }),
  )
  .max(20)
  .default([]);

export const reportForm = z.object({
  musts: z
    .array(
      z.object({
        must: prose(10).describe("Its label, such as M1 or N1"),
        result: word(["met", "broken", "unknown"]).describe(
          "A Must not is met when it did not happen",
        ),
        reason: prose(1000).default(""),
        evidence,
      }),
    )
    .max(200),
  problems: z
    .array(
      z.object({
        title: prose(200).refine((title) => title !== "", "Give it a title"),
        severity: word(ROOM_SEVERITIES),
        kind: word(PROBLEM_KINDS),
        must: prose(10).optional().describe("The label of the Must that it bears on, if any"),
        detail: prose(4000).default(""),
        evidence,
        where: prose(1000).describe("Where it would be fixed"),
        confirm: prose(1000).describe("How a fix would be confirmed"),
        reproduce: prose(2000).describe("How to see it again"),
        same_as: prose(64).optional().describe("The id of the known finding that it is, if any"),
      }),
    )
    .max(MOST_PROBLEMS)
    .default([]),
});

export type ReportForm = z.infer<typeof reportForm>;
