import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "../../bin/bootstrap/paths.mjs";
import { localProject } from "./projects/local-project.ts";
import type { Project } from "./projects/project.ts";
import { PUBLISHED_PROJECTS } from "./projects/published-projects.ts";
import { TOOLS } from "./tools/index.ts";
import type { Tool } from "./tools/tool.ts";

const PARTS = ["compare", "defaults", "rerun", "scale"] as const;

export const USAGE = `Usage: npm run bench -- score [options]

  --projects LIST     ${PUBLISHED_PROJECTS.map(({ name }) => name).join(", ")}
  --project DIR:FILES a local project and its files to score (repeatable); replaces the
                      published projects, unless --projects names some
  --tools LIST        ${TOOLS.map(({ name }) => name).join(", ")}
  --parts LIST        ${PARTS.join(", ")}
  --runs N            runs to take the median of (3)
  --workers N         workers for every tool (the number of cores)
  --replay N          Proctor's verdicts to replay on each project (20); fewer of a peer's
  --seed S            which verdicts to replay (0)
  --limit SECONDS     when to give up on one run of a tool (300)
  --thorough          give the minor peers every project and every run
  --resume            reuse saved measurements whose tool, project and settings are unchanged
  --install           install the projects and tools, and measure nothing
  --folder DIR        where installs and measurements are kept (.bench)

A list is separated by commas, and by default holds everything.`;

export interface Options {
  projects: Project[];
  tools: Tool[];
  parts: (typeof PARTS)[number][];
  runs: number;
  workers: number;
  replay: number;
  seed: string;
  limitSeconds: number;
  thorough: boolean;
  resume: boolean;
  install: boolean;
  folder: string;
}

export function parseOptions(args: string[]): Options {
  const { values } = parseArgs({
    args,
    options: {
      projects: { type: "string" },
      project: { type: "string", multiple: true, default: [] },
      tools: { type: "string" },
      parts: { type: "string" },
      runs: { type: "string", default: "3" },
      workers: { type: "string", default: String(availableParallelism()) },
      replay: { type: "string", default: "20" },
      seed: { type: "string", default: "0" },
      limit: { type: "string", default: "300" },
      thorough: { type: "boolean", default: false },
      resume: { type: "boolean", default: false },
      install: { type: "boolean", default: false },
      folder: { type: "string", default: join(ROOT, ".bench") },
    },
  });
  const local = values.project.map(localProject);
  if (new Set(local.map(({ name }) => name)).size < local.length) {
    throw new Error("Each --project needs a folder with a name of its own.");
  }
  const onlyLocal = local.length > 0 && values.projects === undefined;
  const published = onlyLocal
    ? []
    : choose(values.projects, PUBLISHED_PROJECTS, ({ name }) => name);
  return {
    projects: [...published, ...local],
    tools: choose(values.tools, TOOLS, ({ name }) => name),
    parts: choose(values.parts, PARTS, String),
    runs: wholeNumber("--runs", values.runs),
    workers: wholeNumber("--workers", values.workers),
    replay: wholeNumber("--replay", values.replay),
    seed: values.seed,
    limitSeconds: wholeNumber("--limit", values.limit),
    thorough: values.thorough,
    resume: values.resume,
    install: values.install,
    folder: resolve(values.folder),
  };
}

function choose<Item>(
  list: string | undefined,
  items: readonly Item[],
  nameOf: (item: Item) => string,
): Item[] {
  const known = items.map(nameOf);
  const names = list?.split(",") ?? known;
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`"${unknown}" is not one of ${known.join(", ")}.`);
  return items.filter((item) => names.includes(nameOf(item)));
}

function wholeNumber(flag: string, text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`Give ${flag} a whole number, 1 or more.`);
  return Number(text);
}
