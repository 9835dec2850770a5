/** Vitest's main process. It lists the test files, and opens a worker for one when asked. */
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { connectToEngine } from "../../javascript/injected/engine-channel.ts";
import type { HostHello, HostRequest, Spec } from "../messages.ts";
import { importVitest, settings, version } from "./project-vitest.ts";

interface ProjectConfig {
  name?: string;
  runner?: string;
  pool: string;
  environment: string;
  environmentMatchGlobs?: unknown[];
  browser?: { enabled?: boolean };
  poolMatchGlobs?: unknown[];
  typecheck?: { enabled?: boolean };
}

interface Specification {
  project: { config: ProjectConfig };
  moduleId: string;
  pool: string;
}

/** Before 2.1, Vitest lists a file as a pair, and works out its pool only when it runs it. */
type Listed = Specification | [Specification["project"], string];

interface ViteServer {
  moduleGraph: { onFileChange(path: string): void };
}

/** The parts of Vitest 1 to 5 that are used; an optional one exists in only some of them. */
interface Vitest {
  standalone?(): Promise<void>;
  init?(): Promise<void>;
  globTestSpecifications?(filters: string[]): Promise<Specification[]>;
  globTestFiles(filters: string[]): Promise<Listed[]>;
  runFiles(specs: Listed[], allTestsRun: boolean): Promise<unknown>;
  invalidateFile?(path: string): void;
  projects: { server: ViteServer }[];
  state: { getUnhandledErrors(): unknown[] };
  close(): Promise<void>;
}

interface VitestNode {
  parseCLI(argv: string[]): { filter: string[]; options: object };
  createVitest(mode: "test", options: object, viteOverrides: object): Promise<Vitest>;
}

const ENVIRONMENT_COMMENT = /@(?:vitest|jest)-environment/;

function specificationOf(listed: Listed): Specification {
  if ("moduleId" in listed) return listed;
  const [project, moduleId] = listed;
  const { pool, poolMatchGlobs, typecheck } = project.config;
  if (poolMatchGlobs?.length || typecheck?.enabled)
    throw new Error("This project's several pools cannot be kept warm.");
  return { project, moduleId, pool };
}

function describe({ project: { config }, moduleId }: Specification): Spec {
  const group = [relative(process.cwd(), moduleId), config.name].filter(Boolean).join(" in ");
  // A document cannot be put back as it was, so a file that has one gets a worker to itself.
  const plainNode =
    config.environment === "node" &&
    !config.environmentMatchGlobs?.length &&
    !ENVIRONMENT_COMMENT.test(readFileSync(moduleId, "utf8"));
  return { group, path: moduleId, worker: plainNode ? `project ${config.name}` : `file ${group}` };
}

function takeOver(config: ProjectConfig): void {
  if (config.runner === settings.workerModule) return;
  if (config.runner || config.browser?.enabled || !["forks", "threads"].includes(config.pool)) {
    throw new Error("This project's pool or custom runner cannot be kept warm.");
  }
  config.runner = settings.workerModule;
}

process.env.TEST = process.env.VITEST = "true";
process.env.NODE_ENV ??= "test";

const node = await importVitest<VitestNode>("node.js");
const { filter, options } = node.parseCLI(["vitest", "run", ...settings.args]);
const overrides = {
  watch: false,
  ui: false,
  api: false,
  reporters: [{}],
  coverage: { enabled: false },
  cache: false,
};
// Packages are links to the original project, outside what Vite serves by default.
const viteOverrides = {
  cacheDir: join(settings.scratch, "vite"),
  server: { fs: { strict: false } },
};
const vitest = await node.createVitest("test", { ...options, ...overrides }, viteOverrides);
await (vitest.standalone ? vitest.standalone() : vitest.init?.());

const found: Listed[] = await (vitest.globTestSpecifications?.(filter) ??
  vitest.globTestFiles(filter));
const specs = found
  .map((listed) => ({ listed, specification: specificationOf(listed) }))
  .filter(({ specification }) => specification.pool !== "typescript")
  .map((each) => ({ ...each, spec: describe(each.specification) }))
  .sort((a, b) => a.spec.group.localeCompare(b.spec.group));
for (const { specification } of specs) takeOver(specification.project.config);

const engine = await connectToEngine<HostRequest, HostHello | { type: "done" }>(settings.socket);
engine.send({ version, specs: specs.map(({ spec }) => spec) });

async function openWorker(group: string): Promise<void> {
  const wanted = specs.filter(({ spec }) => spec.group === group);
  await vitest.runFiles(
    wanted.map(({ listed }) => listed),
    false,
  );
  const [error] = vitest.state.getUnhandledErrors();
  if (error) throw error;
  engine.send({ type: "done" });
}

// Requests are still taken while a worker is open, and its failure ends this process.
let worker = Promise.resolve();
for (;;) {
  const received = engine.receive();
  const request = await Promise.race([received, worker.then(() => received)]);
  if (request?.type === "open") {
    worker = openWorker(request.group);
  } else if (request?.type === "changed") {
    if (vitest.invalidateFile) vitest.invalidateFile(request.path);
    else for (const { server } of vitest.projects) server.moduleGraph.onFileChange(request.path);
    engine.send({ type: "done" });
  } else break;
}
await worker;
await vitest.close();
engine.send({ type: "done" });
