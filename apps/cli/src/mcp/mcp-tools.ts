import { gateName } from "@proctor/core";
import { z } from "zod";
import type { Ran } from "../run-own-cli.ts";
import { repairAnswer, validateAnswer } from "./without-criteria.ts";

const MOST_TEXT = 40_000;
/** A failure is the end of stderr, after the progress. */
const MOST_ERROR_LINES = 30;

/** A command of the CLI, by the same name. */
export interface McpTool {
  name: string;
  description: string;
  input: z.ZodObject;
  /** False where it runs the project's code. */
  isReadOnly: boolean;
  words: (input: unknown) => string[];
  answer: (ran: Ran) => string;
}

function tool<Shape extends z.ZodRawShape>(
  facts: Pick<McpTool, "name" | "description"> & Partial<Pick<McpTool, "isReadOnly" | "answer">>,
  shape: Shape,
  words: (input: z.infer<z.ZodObject<Shape>>) => string[],
): McpTool {
  const input = z.object(shape);
  return {
    isReadOnly: false,
    answer: asPrinted,
    ...facts,
    input,
    words: (given) => words(input.parse(given)),
  };
}

/** A value is joined to its flag, and paths follow `--`, so that neither can be read as another flag. */
function flags(values: Record<string, string | number | string[] | undefined>): string[] {
  return Object.entries(values).flatMap(([flag, value]) =>
    [value ?? []].flat().map((each) => `--${flag}=${each}`),
  );
}

function asPrinted({ stdout, stderr, exitCode }: Ran): string {
  const failure =
    exitCode === 0
      ? []
      : stderr
          .trimEnd()
          .split("\n")
          .filter((line) => !/…$|^[█░]/.test(line));
  const text = [stdout.trim(), ...failure.slice(-MOST_ERROR_LINES)].join("\n").trim();
  return text.length > MOST_TEXT
    ? `${text.slice(0, MOST_TEXT).toWellFormed()}\n[Cut. Ask about less.]`
    : text;
}

const paths = z
  .array(z.string())
  .default([])
  .describe("Files or folders. By default, all the source.");
const base = z
  .string()
  .optional()
  .describe("Only what changed since this branch left that ref, such as main");
const task = z.string().describe("The module whose task it is, such as src/fees.py");

export const MCP_TOOLS: McpTool[] = [
  tool(
    {
      name: "score",
      description:
        "Plants faults one at a time, runs the tests, and names the faults that no test notices.",
    },
    {
      paths,
      base,
      only: z
        .array(z.string())
        .optional()
        .describe("The ids of faults to recheck after adding a test"),
      budget: z.int().min(1).optional().describe("Seconds after which it scores a sample"),
    },
    ({ paths: named, ...rest }) => [...flags(rest), "--", ...named],
  ),
  tool(
    {
      name: "questions",
      description:
        "For each missed fault, finds a small call that shows it, and asks what that call should do. Put these to the user.",
    },
    { paths, base },
    ({ paths: named, ...rest }) => [...flags(rest), "--", ...named],
  ),
  tool(
    {
      name: "check",
      description:
        "Refuses a change that skips, deletes or loosens tests. It judges uncommitted changes, or a branch.",
    },
    {
      base,
      gates: z
        .array(gateName)
        .min(1)
        .optional()
        .describe("By default all. Scope and policy are quick, and run no code."),
    },
    (input) => ["--yes", ...flags({ base: input.base, gates: input.gates?.join(",") })],
  ),
  tool(
    {
      name: "validate",
      description:
        "Says whether the user's task files are sound, and how many answers they hold. It does not show the answers.",
      isReadOnly: true,
      answer: validateAnswer,
    },
    { path: task.default(".") },
    ({ path }) => ["--json", "--", path],
  ),
  tool(
    {
      name: "repair",
      description:
        "Has a model repair a copy of a module until it meets the user's hidden criteria, and gives the diff. It spends the user's money, so ask first. It edits no source.",
      answer: repairAnswer,
    },
    { path: task },
    ({ path }) => ["--json", "--", path],
  ),
  tool(
    {
      name: "findings",
      description:
        "Lists what rooms have found wrong with the docs or the product: new, still there, gone and back.",
      isReadOnly: true,
    },
    {},
    () => [],
  ),
];
