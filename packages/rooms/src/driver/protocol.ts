// The driver is Proctor's program inside each sandbox. It takes one JSON line, answers with one, and
// ends with its input. The host touches nothing that a room or an app has written but through it.
import { z } from "zod";

/** As every sandbox sees them: the room's folder, the apps' home, and where copies of both are made. */
export const ROOM = "/room";
export const APPS_HOME = "/home/user";
export const COPIES = { room: "/copies/room", home: "/copies/home" };
/** In the room, and in the apps' home. */
export const BUNDLE = "bundle";
export const EVENTS_FILE = "events.jsonl";
/** Of one step, as a model is given it. */
export const MOST_OUTPUT = 20_000;

/** Its message is for whoever asked: a model, or the user. */
export class Refusal extends Error {
  override name = "Refusal";
}

export interface Launch {
  /** For a shell. */
  command: string;
  env: Record<string, string>;
}

export const browserAction = z.object({
  action: z.enum(["open", "look", "click", "fill", "select", "press", "upload", "back"]),
  path: z.string().optional().describe("For open: the page, such as /help"),
  role: z.string().optional().describe("The element's role as the page shows it, such as button"),
  name: z.string().optional().describe("The element's name, or with no role, its text"),
  nth: z.int().min(1).optional().describe("Which of several alike, from 1"),
  text: z
    .string()
    .optional()
    .describe(
      "What to fill in, the option, the key, the file to upload, or for click, the answer to a prompt",
    ),
});

export interface Requests {
  /** With no paths, of the whole repository. */
  digest: { paths?: string[] };
  stage: {
    bundle: string[];
    fixtures: Record<string, string>;
    texts: Record<string, string>;
    rules?: string | undefined;
  };
  snapshot: object;
  copy: object;
  /** Each output is its lines, trimmed. */
  findSource: { outputs: string[][] };
  exec: Launch & {
    args?: string[];
    /** Where it starts. The room's folder by default. */
    inProduct?: true;
    stdin?: string | undefined;
    /** A file in the room for its standard output. */
    save?: string | undefined;
    seconds: number;
  };
  list: { path: string };
  read: { path: string; from: number };
  /** Whole and exact, or null where there is no such file. */
  readExactly: { path: string };
  search: { path: string; text: string };
  write: { path: string; text: string };
  terminal: Launch & {
    rows: number;
    columns: number;
    action: "start" | "keys" | "look" | "stop";
    keys: string[];
    /** For the keys. */
    seconds: number;
  };
  browser: Launch & { port: number } & z.infer<typeof browserAction>;
  mcpStart: Launch;
  mcpCall: { name: string; input: Record<string, unknown> };
  mcpRead: { uri?: string | undefined };
}

const output = z.string().max(2 * MOST_OUTPUT);
const said = z.object({ output });
const place = z.int().min(0);
/** The app never came up, so nothing can be learned of it. */
const isLost = z.boolean();
/** It has died, though perhaps through the room's doing. */
const isDown = z.boolean();

export const ANSWERS = {
  digest: z.object({
    digest: z.string().max(64),
    files: z.array(z.tuple([z.string(), z.string().max(64)])),
    unmatched: z.array(z.string()),
  }),
  stage: z.object({}),
  snapshot: z.object({
    files: z.array(
      z.object({
        path: z.string(),
        digest: z.string(),
        text: z.string().optional(),
        about: z.string(),
      }),
    ),
  }),
  copy: z.object({}),
  findSource: z.object({ found: z.array(z.object({ output: place, path: z.string() })) }),
  exec: z.object({ output, exitCode: z.int(), isTimedOut: z.boolean() }),
  list: said,
  read: said,
  readExactly: z.object({ text: z.string().nullable() }),
  search: said,
  write: said,
  terminal: z.object({
    output,
    text: z.string().max(200_000),
    highlights: z
      .array(
        z.object({
          row: place,
          from: place,
          to: place,
          styles: z.array(z.string().max(20)).max(8),
        }),
      )
      .max(1000),
    isLost,
    isDown,
  }),
  browser: z.object({
    output,
    isError: z.boolean(),
    page: z
      .object({ path: z.string().max(2000), text: output, image: z.base64().max(3_000_000) })
      .optional(),
    isLost,
    isDown,
  }),
  mcpStart: z.object({
    instructions: output,
    hasResources: z.boolean(),
    tools: z
      .array(
        z.object({ name: z.string().max(200), description: output, schema: z.looseObject({}) }),
      )
      .max(100),
  }),
  mcpCall: z.object({ output, isError: z.boolean(), isDown }),
  mcpRead: said,
} satisfies Record<keyof Requests, z.ZodType>;

export type Operation = keyof Requests;
export type Answer<Name extends Operation> = z.infer<(typeof ANSWERS)[Name]>;

/** The start and the end of a text that is too long. */
export function cut(text: string, most = MOST_OUTPUT): string {
  if (text.length <= most) return text;
  const [head, tail] = [text.slice(0, Math.ceil(most * 0.7)), text.slice(-Math.floor(most * 0.3))];
  return `${head}\n[${text.length - most} characters left out]\n${tail}`.toWellFormed();
}
