import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { installedFolder } from "./javascript/node-package.ts";
import { findPython } from "./pytest/python-environment.ts";

export interface ToolVersion {
  title: string;
  /** Undefined where it is not installed. */
  version: string | undefined;
  /** The oldest that Proctor is tested with. */
  oldest: string;
}

const NODE_RUNNERS = new Map([
  ["vitest", { name: "vitest", title: "Vitest", oldest: "1.6" }],
  ["jest", { name: "jest", title: "Jest", oldest: "29" }],
  ["playwright", { name: "@playwright/test", title: "Playwright", oldest: "1" }],
]);

const ASK_PYTHON = `
import platform
print(platform.python_version())
try:
    import pytest
    print(pytest.__version__)
except ImportError:
    pass`;

/** What a runner rests on, in a folder. Throws a `RunFailure` where that cannot even be looked for. */
export async function runnerVersions(
  runner: string,
  root: string,
  directory: string,
): Promise<ToolVersion[]> {
  const known = NODE_RUNNERS.get(runner);
  if (known) {
    const manifest = readFileSync(
      join(installedFolder(known, root, directory), "package.json"),
      "utf8",
    );
    const { version } = JSON.parse(manifest) as { version: string };
    return [{ title: known.title, oldest: known.oldest, version }];
  }
  if (runner !== "pytest") return [];
  const asked = promisify(execFile)(findPython(root, directory).program, ["-c", ASK_PYTHON], {
    cwd: root,
  });
  const [python, pytest] = (await asked.catch(() => undefined))?.stdout.match(/\S+/g) ?? [];
  return [
    { title: "Python", oldest: "3.10", version: python },
    { title: "pytest", oldest: "7", version: pytest },
  ];
}
