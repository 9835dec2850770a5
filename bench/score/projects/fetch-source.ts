import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { PYTHON } from "../../measure/meter.ts";
import { installOnce, runInstaller } from "./install-once.ts";
import type { Origin, Project } from "./project.ts";

const NOT_SOURCE = new Set([".git", ".proctor", ".venv", "__pycache__", "node_modules"]);

/** Puts the project, as every tool will see it, in `home/source`, and returns that path. */
export async function fetchSource(project: Project, home: string): Promise<string> {
  const { origin, overrides = {}, removed = [] } = project;
  const source = join(home, "source");
  rmSync(source, { recursive: true, force: true });
  mkdirSync(source, { recursive: true });
  if (origin.kind === "folder") {
    const filter = (path: string): boolean => !NOT_SOURCE.has(basename(path));
    cpSync(origin.path, source, { recursive: true, verbatimSymlinks: true, filter });
  } else if (origin.kind !== "generated") {
    const archive = await download(origin, home);
    await runInstaller(["tar", "-xzf", archive, "--strip-components=1", "--no-same-owner"], source);
  }
  for (const path of removed) rmSync(join(source, path), { recursive: true });
  for (const [path, text] of Object.entries(overrides)) {
    mkdirSync(dirname(join(source, path)), { recursive: true });
    writeFileSync(join(source, path), text);
  }
  return source;
}

async function download(
  origin: Extract<Origin, { package: string }>,
  home: string,
): Promise<string> {
  const folder = join(home, "archive");
  const pip = ["uv", "tool", "run", "--python", PYTHON, "pip", "download", "--no-deps"];
  const argv =
    origin.kind === "npm"
      ? ["npm", "pack", "--ignore-scripts", `${origin.package}@${origin.version}`]
      : [...pip, "--no-binary", origin.package, `${origin.package}==${origin.version}`];
  await installOnce(join(home, "archive.stamp"), origin, async () => {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
    await runInstaller(argv, folder);
  });
  return join(folder, ...readdirSync(folder));
}
