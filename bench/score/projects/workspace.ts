import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { readIfPresent } from "../../../bin/bootstrap/paths.mjs";
import { folderDigest } from "../../measure/folder-digest.ts";
import { PYTHON } from "../../measure/meter.ts";
import { digest } from "../../measure/statistics.ts";
import { fetchSource } from "./fetch-source.ts";
import { installOnce, runInstaller } from "./install-once.ts";
import { PYTEST, type Project } from "./project.ts";

const CACHES = ["node_modules/.vite", "node_modules/.vite-temp", "node_modules/.cache"];

/** A project on disk: its untouched source, and the one folder in which tools run on it. */
export interface Workspace {
  project: Project;
  home: string;
  source: string;
  cwd: string;
  /** Changes when the project's files or scope do. */
  identity: string;
}

/** A workspace with nothing in it from an earlier run, and the environment to use there. */
export interface ColdStart extends Disposable {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

export async function openWorkspace(project: Project, folder: string): Promise<Workspace> {
  const home = join(folder, "projects", project.name);
  const source = await fetchSource(project, home);
  const identity = digest([project, folderDigest(source)]);
  return { project, home, source, cwd: join(home, "work"), identity };
}

/** Installs the project's dependencies and a tool's `packages` if need be, and clears all caches. */
export async function startCold(workspace: Workspace, packages: string[]): Promise<ColdStart> {
  await restoreFiles(workspace);
  const install = workspace.project.runner === "pytest" ? installPython : installNode;
  const root = await install(workspace, packages);
  // Jest and Node keep their caches in the temporary folder.
  const temporary = mkdtempSync(join(tmpdir(), "bench-"));
  const env: NodeJS.ProcessEnv = { ...process.env, TMPDIR: temporary, NO_COLOR: "1" };
  // It would make a tool that starts many Pythons compile the tests in each of them.
  delete env.PYTHONDONTWRITEBYTECODE;
  if (workspace.project.runner === "pytest") env.VIRTUAL_ENV = root;
  const programs = join(root, workspace.project.runner === "pytest" ? "bin" : ".bin");
  env.PATH = [programs, process.env.PATH].join(delimiter);
  return {
    cwd: workspace.cwd,
    env,
    [Symbol.dispose]: () => rmSync(temporary, { recursive: true, force: true }),
  };
}

async function restoreFiles({ source, cwd }: Workspace): Promise<void> {
  mkdirSync(cwd, { recursive: true });
  const stale = [...readdirSync(cwd).filter((name) => name !== "node_modules"), ...CACHES];
  for (const name of stale) rmSync(join(cwd, name), { recursive: true, force: true });
  cpSync(source, cwd, { recursive: true, verbatimSymlinks: true });
  // Without a repository of its own, tools would see an ignored folder of the enclosing one.
  await runInstaller(["git", "init", "--quiet"], cwd);
}

/** Each tool has its own environment, because pytest loads every plugin that is installed. */
async function installPython(workspace: Workspace, packages: string[]): Promise<string> {
  const { project, home, cwd } = workspace;
  const venv = join(home, "environments", packages[0]?.replace(/==.*/, "") ?? "plain");
  const isPackage = ["pyproject.toml", "setup.py"].some((name) => existsSync(join(cwd, name)));
  const wanted = [PYTEST, ...(project.requirements ?? []), ...packages];
  if (isPackage) wanted.push("--editable", ".");
  const manifests = ["pyproject.toml", "requirements.txt"].map((name) =>
    readIfPresent(join(cwd, name)),
  );
  await installOnce(`${venv}.stamp`, [wanted, manifests], async () => {
    await runInstaller(["uv", "venv", "--clear", "--python", PYTHON, venv], cwd);
    const install = ["uv", "pip", "install", "--compile-bytecode", "--python", venv];
    await runInstaller([...install, ...wanted], cwd);
    await restoreFiles(workspace);
  });
  return venv;
}

async function installNode({ cwd }: Workspace, packages: string[]): Promise<string> {
  const modules = join(cwd, "node_modules");
  const manifest = readIfPresent(join(cwd, "package.json"));
  const npm = ["npm", "install", "--prefix", cwd, "--no-save", "--ignore-scripts"];
  const install = (names: string[]): Promise<void> =>
    runInstaller([...npm, "--legacy-peer-deps", "--no-audit", "--no-fund", ...names], cwd);
  await installOnce(join(modules, ".project.stamp"), manifest, () => install([]));
  if (packages.length > 0) {
    await installOnce(join(modules, ".tool.stamp"), [manifest, packages], () => install(packages));
  }
  return modules;
}
