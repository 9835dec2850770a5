import { z } from "zod";
import { folderName, list, orEmpty, text, variables } from "./config-parts.ts";
import { dollars } from "./models-config.ts";

export const APP_KINDS = ["cli", "mcp", "terminal", "web"] as const;
const MOST_NAMED = 100;
/** What Proctor itself puts in a room. */
const RESERVED = /^(\.|bundle(\/.*)?|(task|rules|questions)\.md)$/i;

const INSIDE = "Expected a path inside the repository";
const isInside = (typed: string): boolean =>
  !/^([\\/]|[a-z]:[\\/])/i.test(typed) && !folderName(typed).split("/").includes("..");
const path = text.refine(isInside, INSIDE).transform(folderName);

/** A name ends up in a tool's name and in a folder's. */
const byName = <Schema extends z.ZodType>(schema: Schema, description: string) =>
  orEmpty(z.record(z.string(), schema))
    .superRefine((all, context) => {
      const message = "A name has up to 40 letters, digits, _ and -.";
      for (const name of Object.keys(all).filter((each) => !/^[a-z\d][\w-]{0,39}$/i.test(each)))
        context.addIssue({ code: "custom", path: [name], message });
    })
    .refine((all) => Object.keys(all).length <= MOST_NAMED, `At most ${MOST_NAMED}`)
    .transform((all) => new Map(Object.entries(all)))
    .describe(description);

export const fixturesSchema = orEmpty(z.record(z.string(), path))
  .superRefine((all, context) => {
    const message =
      "Expected a place in the room, or under ~/, other than bundle, TASK.md, RULES.md and QUESTIONS.md";
    for (const place of Object.keys(all).filter(
      (each) => !isInside(each.trim()) || RESERVED.test(folderName(each)),
    ))
      context.addIssue({ code: "custom", path: [place], message });
  })
  .transform((all) =>
    Object.fromEntries(Object.entries(all).map(([place, from]) => [folderName(place), from])),
  )
  .describe(
    "The user's files: a place in the room, or in the apps' home under ~/, and what to copy there.",
  );

const help = (description: string) => z.string().trim().default("").describe(description);

const app = z
  .strictObject({
    cli: text.optional().describe("The command of a program that takes arguments and exits."),
    mcp: text.optional().describe("The command of an MCP server that speaks on stdio."),
    terminal: text.optional().describe("The command of a program that needs a terminal."),
    web: text.optional().describe("The command of a web server that listens on $PORT."),
    help: help("What the room's agent is told of it."),
    env: variables.describe("Variables for this app."),
    port: z.int().min(1024).max(65_535).default(3000).describe("A web app's port."),
    rows: z.int().min(5).max(100).default(40).describe("A terminal's height."),
    columns: z.int().min(20).max(300).default(120).describe("A terminal's width."),
  })
  .refine(
    (each) => APP_KINDS.filter((kind) => each[kind]).length === 1,
    `Expected one of ${APP_KINDS.join(", ")}, with its command`,
  )
  .transform(({ cli, mcp, terminal, web, ...rest }) => ({
    ...rest,
    kind: APP_KINDS.find((kind) => ({ cli, mcp, terminal, web })[kind]) ?? "cli",
    command: cli ?? mcp ?? terminal ?? web ?? "",
  }));

const screen = z.strictObject({
  app: text.describe("The terminal or web app that shows it."),
  path: text.default("/").describe("A web app's page."),
  keys: list("Keys that lead to it in a terminal app."),
  help: help("What the operator is told of it."),
});

const evidence = z.strictObject({
  run: text.describe("A command. The operator's arguments follow it."),
  help: help("What it shows, and the arguments that it takes."),
});

const limits = z.strictObject({
  turns: z.int().min(1).max(500).default(40),
  minutes: z.number().positive().max(120).default(15),
  dollars: dollars.optional(),
  tokens: z.int().min(1000).default(2_000_000),
});

export const roomsConfig = z
  .strictObject({
    scenarios: path
      .refine((folder) => folder !== ".", "Expected a folder of their own")
      .default("qa/scenarios")
      .describe("The folder of scenario files."),
    bundle: list("What users get: files, folders and globs. With none, the README and docs.")
      .refine((paths) => paths.every(isInside), INSIDE)
      .transform((paths) => paths.map(folderName)),
    build: text.optional().describe("A command that builds the bundle or the apps first."),
    skill: path.optional().describe("The folder of a SKILL.md, which joins the bundle."),
    rules: path.optional().describe("A file of rules for every room, added to RULES.md."),
    shell: z.boolean().default(true).describe("Whether the room's agent may run commands."),
    fixtures: fixturesSchema,
    variants: byName(
      orEmpty(z.strictObject({ fixtures: fixturesSchema, env: variables })),
      "Other fixtures and variables, for the scenarios that name them.",
    ),
    apps: byName(app, "What the room may use, each in a sandbox of its own."),
    screens: byName(screen, "What the operator may put up before a room starts."),
    evidence: byName(evidence, "Commands with which the operator may examine the results."),
    limits: orEmpty(limits).describe("For a room's agent, and again for its operator."),
    parallel: z.int().min(1).max(16).default(2).describe("How many rooms run at once."),
  })
  .superRefine(({ apps, screens }, context) => {
    // It also runs where one of the two could not be read.
    if (!(apps instanceof Map && screens instanceof Map)) return;
    for (const [name, each] of screens) {
      if (["terminal", "web"].includes(apps.get(each.app)?.kind ?? "")) continue;
      const message = "Expected the name of a terminal or web app under rooms.apps";
      context.addIssue({ code: "custom", path: ["screens", name, "app"], message });
    }
  });

export type RoomsConfig = z.infer<typeof roomsConfig>;
export type AppSettings = z.infer<typeof app>;
export type AppKind = AppSettings["kind"];
export type RoomLimits = RoomsConfig["limits"];

/** For a repository whose proctor.yaml has no `rooms`. */
export function usualRoomsConfig(): RoomsConfig {
  return roomsConfig.parse({});
}
