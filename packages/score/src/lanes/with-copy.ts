import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ProctorConfig } from "@proctor/core";
import { readTree } from "../discovery/read-tree.ts";
import { copyTree } from "./copy-tree.ts";

export interface ProjectInCopy {
  root: string;
  /** A config for running in the copy, where an editable install still leads to the project itself. */
  adapt: (config: ProctorConfig) => ProctorConfig;
}

/** Does some work in a copy of a project, which is then removed. The project is only read. */
export async function withCopy<Result>(
  original: string,
  work: (copy: ProjectInCopy) => Promise<Result>,
): Promise<Result> {
  const tree = await readTree(original);
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "proctor-")));
  try {
    return await work({
      root: copyTree(tree, folder),
      adapt: (config) => ({ ...config, env: { ...config.env, PROCTOR_INSTALLED_ROOT: tree.root } }),
    });
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
