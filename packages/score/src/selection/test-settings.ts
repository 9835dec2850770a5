import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { CONFIG_FILE } from "@proctor/core";
import { gitFile } from "../discovery/git.ts";
import type { Change } from "./read-change.ts";

const WHOLE = /[^]+/g;

/** Files that say which tests run, each with its part that does. */
const SETTINGS: [RegExp, RegExp][] = [
  [/^(\.?pytest\.(ini|toml)|(vitest|jest|playwright)\.(config|workspace)\.\w+)$/, WHOLE],
  [/^(pyproject\.toml|setup\.cfg|tox\.ini)$/, /^\[(tool[.:])?pytest.*(\r?\n(?!\[).*)*/gm],
  [/^package\.json$/, /"test[^"]*"\s*:\s*".*|"jest"\s*:\s*\{[^]*?\n {0,4}\}/g],
  [/^vite\.config\.\w+$/, /\btest\s*:[^]*/g],
  [new RegExp(`^${CONFIG_FILE}$`), /^test\s*:.*/gm],
];

export function mayHoldTestSettings(path: string): boolean {
  return SETTINGS.some(([name]) => name.test(posix.basename(path)));
}

/** Such a change can drop any test, so it concerns every line of the project. */
export async function changesTestSettings(
  change: Change,
  root: string,
  directory: string,
): Promise<boolean> {
  for (const path of change.paths) {
    const [, part] = SETTINGS.find(([name]) => name.test(posix.basename(path))) ?? [];
    if (!part || posix.dirname(path) !== directory) continue;
    const file = join(root, path);
    const versions = [
      await gitFile(root, change.baseCommit, path),
      existsSync(file) ? readFileSync(file) : "",
    ];
    const [before, after] = versions.map((text) =>
      (text ?? "").toString().match(part)?.join().replace(/\s/g, ""),
    );
    if (before !== after) return true;
  }
  return false;
}
