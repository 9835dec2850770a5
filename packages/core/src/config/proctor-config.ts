import { LineCounter, isNode, parseDocument } from "yaml";
import { z } from "zod";
import { RunFailure } from "../runs/failure.ts";

export const CONFIG_FILE = "proctor.yaml";
const MAX_CONFIG_LENGTH = 100_000;

const command = z.string().trim().min(1);
const paths = z.preprocess(
  (value) => (typeof value === "string" ? [value] : (value ?? [])),
  z.array(z.string().trim().min(1)),
);

const scoreSettings = z.strictObject({
  /** Files and folders to score, in place of detection. */
  paths: paths.default([]),
  /** Globs of source files to leave out. */
  exclude: paths.default([]),
  /** Seconds that one test may take, with no fault planted, before it is called endless. */
  testTimeout: z.number().positive().max(86_400).default(120),
  /** Seconds after which a run plants no more faults, and scores those examined as a sample. */
  budget: z.number().positive().max(604_800).default(600),
});

const pullRequestSettings = z.strictObject({
  /** Whether a new missed fault fails the check. */
  block: z.boolean().default(false),
});

const configSchema = z.strictObject({
  /** A shell command that installs the project's dependencies, in place of detection. */
  install: command.optional(),
  /** A shell command that runs the tests, for a runner that Proctor cannot keep warm. */
  test: command.optional(),
  score: z.preprocess((value) => value ?? {}, scoreSettings),
  pullRequests: z.preprocess((value) => value ?? {}, pullRequestSettings),
});

export type ProctorConfig = z.infer<typeof configSchema>;

/** Reads the text of a proctor.yaml. An empty text gives the defaults. */
export function parseConfig(text: string): ProctorConfig {
  if (text.length > MAX_CONFIG_LENGTH) {
    throw badConfig([`It is longer than ${MAX_CONFIG_LENGTH} characters.`]);
  }
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const at = (offset: number): string => `line ${lineCounter.linePos(offset).line}`;
  if (document.errors.length > 0) {
    throw badConfig(document.errors.map((error) => `${at(error.pos[0])}: ${error.message}`));
  }

  const parsed = configSchema.safeParse(toPlainData(document) ?? {});
  if (parsed.success) return parsed.data;
  throw badConfig(
    parsed.error.issues.map((issue) => {
      const unknownKey = issue.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [];
      const path = [...issue.path, ...unknownKey];
      const node = document.getIn(path, true);
      const offset = isNode(node) ? (node.range?.[0] ?? 0) : 0;
      return [at(offset), path.join("."), issue.message].filter(Boolean).join(": ");
    }),
  );
}

function toPlainData(document: ReturnType<typeof parseDocument>): unknown {
  try {
    return document.toJS();
  } catch (error) {
    // An unknown alias, or so many that they would exhaust memory.
    throw badConfig([error instanceof Error ? error.message : String(error)]);
  }
}

function badConfig(details: string[]): RunFailure {
  return new RunFailure({
    kind: "bad-config",
    message: `${CONFIG_FILE} cannot be read.`,
    details,
    advice: "Correct it, or remove it and Proctor will detect the settings.",
  });
}
