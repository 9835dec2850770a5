/** The project's own Jest. Each package is found from one that depends on it, as pnpm requires. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { JestSettings } from "../messages.ts";

export const settings = JSON.parse(
  readFileSync(process.env.PROCTOR_JEST ?? "", "utf8"),
) as JestSettings;

/** Where each file with faults compiled in lies, and where the user's own is. */
export const instrumented = new Map(
  settings.instrumented.map((file) => [
    join(settings.root, file),
    join(settings.originalRoot, file),
  ]),
);

export const fromJest = createRequire(join(settings.packageFolder, "package.json"));
export const fromCore = createRequire(fromJest.resolve("@jest/core"));
export const fromRunner = createRequire(fromCore.resolve("jest-runner"));

export const { version } = fromJest("./package.json") as { version: string };
