import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { type ProjectCopy, type Services, lendBrowser } from "@proctor/runners";
import type { Fault } from "../faults/fault.ts";
import { copyTree } from "./copy-tree.ts";
import type { Workbench } from "./workbench.ts";

const CACHE = /^(__pycache__|node_modules|\.(pytest_cache|hypothesis|benchmarks|vitest|swc))$/;

export type Edit = Pick<Fault, "file" | "start" | "end" | "replacement">;

/** A private copy of the repository. The user's own files are never written. */
export class WorkingCopy implements ProjectCopy {
  readonly originalRoot: string;
  readonly root: string;
  readonly cwd: string;
  readonly scratch: string;
  readonly shared: string;
  readonly testPaths: readonly string[];
  readonly env: Record<string, string>;
  readonly #bench: Workbench;
  #edits = 0;

  constructor(bench: Workbench, scratch: string, shared: string, services: Services) {
    rmSync(scratch, { recursive: true, force: true });
    mkdirSync(join(scratch, "tmp"), { recursive: true });
    this.#bench = bench;
    this.scratch = scratch;
    this.shared = shared;
    this.originalRoot = bench.tree.root;
    this.root = copyTree(bench.tree, join(scratch, "copy"));
    this.cwd = join(this.root, bench.directory);
    this.testPaths = bench.testPaths;
    const homes = [...bench.projects.flatMap((it) => it.playwrightIn ?? []), bench.directory];
    const browser = lendBrowser(join(bench.tree.root, homes[0] ?? ""), join(scratch, "browsers"));
    this.env = { ...browser, ...bench.backing.variablesWith(services.variables) };
    for (const [path, bytes] of bench.overlay ?? []) {
      mkdirSync(dirname(join(this.root, path)), { recursive: true });
      rmSync(join(this.root, path), { force: true });
      writeFileSync(join(this.root, path), bytes);
    }
  }

  write(path: string, text: string): void {
    const file = join(this.root, path);
    const { mode } = statSync(file);
    if (!(mode & 0o200)) chmodSync(file, mode | 0o200);
    const bytes = Buffer.from(this.#bench.files.get(path)?.encode(text) ?? text);
    // Emptying the file first would make ext4 flush it to disk.
    writeFileSync(file, bytes, { flag: "r+" });
    truncateSync(file, bytes.length);
  }

  /** Whether runs have added anything but runners' caches. */
  hasNewFiles(): boolean {
    const { folders, files, ignoredFiles, links, sharedFolders, packageFolders } = this.#bench.tree;
    const known = new Set(
      [folders, files, ignoredFiles, links, sharedFolders, packageFolders].flat(),
    );
    return [".", ...folders]
      .filter((folder) => existsSync(join(this.root, folder)))
      .some((folder) =>
        readdirSync(join(this.root, folder)).some(
          (name) => !CACHE.test(name) && !known.has(join(folder, name)),
        ),
      );
  }

  /** Does something while the files on disk really hold these edits, at most one to a file. */
  async withEdits<T>(edits: readonly Edit[], action: () => Promise<T>): Promise<T> {
    const undos = edits.map((edit) => this.#apply(edit));
    try {
      return await action();
    } finally {
      for (const undo of undos) undo();
    }
  }

  #apply({ file: { path, text }, start, end, replacement }: Edit): () => void {
    const file = join(this.root, path);
    const { mtime } = statSync(file);
    this.write(path, text.slice(0, start) + replacement + text.slice(end));
    // Python trusts bytecode whose source has the same size and whole second, so no edit shares one.
    // It is later rather than earlier, so that a build tool sees it.
    this.#edits += 1;
    utimesSync(file, mtime, Date.now() / 1000 + 2 * this.#edits);
    return () => {
      this.write(path, text);
      utimesSync(file, mtime, mtime);
    };
  }
}
