import { z } from "zod";
import { folderName, list, orEmpty, text, variables } from "./config-parts.ts";
import { modelsConfig } from "./models-config.ts";
import { roomsConfig } from "./rooms-config.ts";

const MAX_PROJECTS = 500;

const seconds = (most: number, usual: number, description: string) =>
  z.number().positive().max(most).default(usual).describe(description);

const threshold = z
  .union([z.number(), z.string().regex(/^\s*[\d.]+\s*(?:%\s*)?$/)], "Expected a percentage")
  .transform((value) => Number.parseFloat(String(value)))
  .pipe(z.number().min(0).max(100))
  .optional();

const env = variables.describe(
  "Variables for set-up and tests. ${NAME} stands for another, such as ${PGPORT}.",
);

const sqlName = z.string().regex(/^[A-Za-z_][\w-]{0,62}$/, "Expected letters, digits, _ and -");
const port = z
  .int()
  .min(1024)
  .max(65_535)
  .optional()
  .describe("For tests that cannot be told a port. They then run one at a time.");

const serviceSettings = z.strictObject({
  postgres: z
    .strictObject({ port, user: sqlName.optional(), database: sqlName.optional() })
    .nullish()
    .describe("Sets DATABASE_URL, PGHOST, PGPORT, PGUSER, PGPASSWORD and PGDATABASE."),
  redis: z.strictObject({ port }).nullish().describe("Sets REDIS_URL, REDIS_HOST and REDIS_PORT."),
});

export const SERVICE_NAMES = serviceSettings.keyof().options;

const scoreSettings = z.strictObject({
  paths: list("Files and folders to score, in place of detection."),
  exclude: list("Globs of source files to leave out."),
  threshold: threshold.describe("The least score, in percent, that each project should have."),
  testTimeout: seconds(86_400, 120, "Seconds that one test may take with no fault planted."),
  budget: seconds(604_800, 600, "Seconds after which a run scores what it has as a sample."),
  slowSuite: seconds(
    604_800,
    20,
    "A suite that takes this many seconds is not run whole for every change.",
  ),
});

const checkSettings = z.strictObject({
  editable: list("The only folders and globs that a change may touch. With none, any path."),
  static: list("The project's static checks, such as its linter, in place of detection."),
  behaviourChange: z
    .enum(["note", "approve"])
    .default("note")
    .describe("Whether a changed behaviour is a note, or needs approval from someone else."),
  budget: seconds(86_400, 120, "Seconds in which the strength gate plants faults."),
});

const projectSettings = z.strictObject({
  paths: list("Files and folders to score, from the project's folder."),
  exclude: list("Globs of source files to leave out, from the project's folder."),
  threshold: threshold.describe("The least score, in percent, that it should have."),
  setup: list("Commands to run in its folder, after those at the top."),
  env,
  test: text.optional().describe("A command that runs its tests, in place of detection."),
  playwright: z
    .union([z.boolean(), text], "Expected true, false or a folder")
    .optional()
    .describe("Whether Playwright's tests judge its faults too, or the folder that holds them."),
  dependsOn: list("Folders that its tests use, where no import or manifest shows it."),
});

export const configSchema = z.strictObject({
  install: text.optional().describe("A command that installs dependencies, in place of detection."),
  services: z
    .preprocess(servicesByName, serviceSettings)
    .describe("Servers that set-up and tests need. Each test runner has its own."),
  env,
  setup: list("Commands to run before the tests, such as to generate, build or migrate."),
  test: text.optional().describe("A command that runs all the tests, in place of detection."),
  score: orEmpty(scoreSettings),
  check: orEmpty(checkSettings),
  projects: orEmpty(z.record(z.string(), orEmpty(projectSettings)))
    .refine((all) => Object.keys(all).length <= MAX_PROJECTS, `At most ${MAX_PROJECTS} projects`)
    .refine(
      (all) => new Set(Object.keys(all).map(folderName)).size === Object.keys(all).length,
      "A folder is listed twice",
    )
    .transform((all) => new Map(Object.entries(all).map(([key, it]) => [folderName(key), it])))
    .describe("Settings for one project, by its folder."),
  rooms: roomsConfig.nullish().describe("The product that rooms try, and what they may use."),
  models: orEmpty(modelsConfig),
  repair: orEmpty(
    z.strictObject({
      attempts: z.int().min(1).max(100).default(10).describe("The most replies from the coder."),
      unit: z.boolean().default(false).describe("Whether to end with tests that see the code."),
    }),
  ),
  pullRequests: orEmpty(
    z.strictObject({
      block: z.boolean().default(false).describe("Whether a new missed fault fails the check."),
    }),
  ),
});

function servicesByName(value: unknown): unknown {
  const names = typeof value === "string" ? [value] : value;
  if (!Array.isArray(names)) return value ?? {};
  const entries = names.flatMap((each: unknown) =>
    typeof each === "string" ? [[each.toLowerCase(), null]] : Object.entries(each ?? {}),
  );
  return Object.fromEntries(entries);
}

export type ProctorConfig = z.infer<typeof configSchema>;
export type ProjectSettings = z.infer<typeof projectSettings>;
export type ServiceName = (typeof SERVICE_NAMES)[number];
