import { chmodSync, mkdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ProjectCopy } from "@proctor/runners";
import type { Fault } from "../faults/fault.ts";
import { copyTree } from "./copy-tree.ts";
import type { Workbench } from "./workbench.ts";

/** A private copy of the repository. The user's own files are never written. */
export class WorkingCopy implements ProjectCopy {
  readonly originalRoot: string;
  readonly root: string;
  readonly cwd: string;
  readonly scratch: string;
  readonly testPaths: readonly string[];
  readonly #bench: Workbench;
  #edits = 0;

  constructor(bench: Workbench, scratch: string) {
    rmSync(scratch, { recursive: true, force: true });
    mkdirSync(join(scratch, "tmp"), { recursive: true });
    this.#bench = bench;
    this.scratch = scratch;
    this.originalRoot = bench.tree.root;
    this.root = copyTree(bench.tree, join(scratch, "copy"));
    this.cwd = join(this.root, bench.directory);
    this.testPaths = bench.testPaths;
  }

  write(path: string, text: string): void {
    const file = join(this.root, path);
    const { mode } = statSync(file);
    if (!(mode & 0o200)) chmodSync(file, mode | 0o200);
    writeFileSync(file, this.#bench.files.get(path)?.encode(text) ?? text);
  }

  /** Does something while the file on disk really holds the fault. */
  async withEdit<T>(fault: Fault, action: () => Promise<T>): Promise<T> {
    const { path, text } = fault.file;
    const file = join(this.root, path);
    const { mtime } = statSync(file);
    this.write(path, text.slice(0, fault.start) + fault.replacement + text.slice(fault.end));
    // Python trusts bytecode whose source has the same size and whole second, so no edit shares one.
    this.#edits += 1;
    utimesSync(file, mtime, mtime.getTime() / 1000 - 2 * this.#edits);
    try {
      return await action();
    } finally {
      this.write(path, text);
      utimesSync(file, mtime, mtime);
    }
  }
}
