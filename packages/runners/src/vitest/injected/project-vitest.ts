import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { VitestSettings } from "../messages.ts";

export const settings = JSON.parse(process.env.PROCTOR_VITEST ?? "{}") as VitestSettings;

const manifestPath = join(settings.packageFolder, "package.json");
const manifest = JSON.parse(readFileSync(manifestPath, "utf8")) as { version: string };

export const version = manifest.version;
export const major = Number.parseInt(version, 10);

/** Imports one of the built files of the project's own Vitest, such as `node.js`. */
export function importVitest<T>(file: string): Promise<T> {
  return import(pathToFileURL(join(settings.packageFolder, "dist", file)).href) as Promise<T>;
}

/** Imports a package that the project's Vitest depends on. */
export function importDependency<T>(name: string): Promise<T> {
  return import(pathToFileURL(createRequire(manifestPath).resolve(name)).href) as Promise<T>;
}
