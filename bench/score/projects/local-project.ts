import { existsSync, readdirSync } from "node:fs";
import { basename, join, normalize, resolve } from "node:path";
import { z } from "zod";
import { readIfPresent } from "../../../bin/bootstrap/paths.mjs";
import type { Project, Runner } from "./project.ts";

const VITE_CONFIG = /^vite(st)?\.config\.[cm]?[jt]s$/;

const manifestSchema = z.object({ devDependencies: z.record(z.string(), z.string()).default({}) });

/** Reads `DIR:FILE,FILE`. The folder is only ever copied. */
export function localProject(argument: string): Project {
  const [, folder, list] = /^(.+):([^:]+)$/.exec(argument) ?? [];
  if (!folder || !list) throw new Error(`Name the files to score: --project ${argument}:FILE,FILE`);
  const path = resolve(folder);
  const files = list.split(",").map((file) => normalize(file));
  const missing = files.find((file) => file.startsWith("..") || !existsSync(join(path, file)));
  if (missing) throw new Error(`There is no ${missing} in ${path}.`);
  const runner = files.every((file) => file.endsWith(".py")) ? "pytest" : scriptRunner(path);
  // Vitest looks for its config in enclosing folders, where it would find this repository's.
  const needsConfig =
    runner === "vitest" && !readdirSync(path).some((name) => VITE_CONFIG.test(name));
  return {
    name: `local-${basename(path)}`,
    origin: { kind: "folder", path },
    runner,
    files,
    overrides: needsConfig ? { "vitest.config.mjs": "export default {};\n" } : {},
    tests: ["tests", "test"].find((name) => existsSync(join(path, name))) ?? ".",
    requirements: existsSync(join(path, "requirements.txt")) ? ["-r", "requirements.txt"] : [],
  };
}

function scriptRunner(path: string): Runner {
  const manifest = readIfPresent(join(path, "package.json")) ?? "{}";
  const { devDependencies } = manifestSchema.parse(JSON.parse(manifest));
  const runner = (["vitest", "jest"] as const).find((name) => name in devDependencies);
  if (!runner) throw new Error(`${path} has neither vitest nor jest among its devDependencies.`);
  return runner;
}
