import { readFileSync, readlinkSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Tree } from "../discovery/read-tree.ts";
import { digest } from "./digest.ts";

/** A larger file is known by its size and time, which no other checkout shares. */
const MAX_READ_BYTES = 2_000_000;
const MAX_PORTABLE_BYTES = 100_000_000;
/** What test tools and editors write, which counts only when git tracks it. */
const TOOL_OUTPUT =
  /(^|\/)(coverage|htmlcov|reports?|test-results|\.(nyc_output|hypothesis|turbo|idea|vscode))\/|(^|\/)(\.coverage[^/]*|\.DS_Store|\.eslintcache|\.yarn\/install-state\.gz)$|\.(log|tsbuildinfo)$/;
/** Prose and reports at the top or in `docs`, which count only when code names them or they are tests. */
const LOOSE =
  /^([^/]*|(docs?|reports?|\.github)\/.*)\.(md|rst|txt|html|sarif|log|xml|png|svg)$|^\.coverage$/i;
const OWN_OUTPUT = /^\{"(schemaVersion":"2","thresholds|type":"progress)"/;

/** The project's files as they were when the run began. */
export class ProjectFiles {
  /** Those that any test may rest on without naming them. */
  readonly essential: string[] = [];
  /** Each with where it leads. */
  readonly links: string[];

  readonly #tree: Tree;
  readonly #digests = new Map<string, string>();

  constructor(tree: Tree, isPortable: boolean) {
    this.#tree = tree;
    for (const path of filesOf(tree)) {
      const file = join(tree.root, path);
      const { size, mtimeMs } = statSync(file);
      const bytes =
        size > (isPortable ? MAX_PORTABLE_BYTES : MAX_READ_BYTES) ? undefined : readFileSync(file);
      if (isOwnOutput(path, file, bytes)) continue;
      this.#digests.set(path, digest(bytes ?? `${size} ${mtimeMs}`));
      if (!LOOSE.test(path)) this.essential.push(path);
    }
    this.links = tree.links.map((path) => `${path} ${readlinkSync(join(tree.root, path))}`);
  }

  digestOf(paths: Iterable<string>): string {
    const sorted = [...new Set(paths)].sort();
    return digest(sorted.map((path) => `${path} ${this.#digests.get(path)}`).join("\n"));
  }

  /** Copies of the project are made as a run goes, so an edit meanwhile can reach its verdicts. */
  areUnchanged(): boolean {
    return this.essential.every((path) => {
      const stat = statSync(join(this.#tree.root, path), { throwIfNoEntry: false });
      return stat !== undefined && stat.ctimeMs <= this.#tree.readAt;
    });
  }
}

export function filesOf({ files, ignoredFiles }: Tree): string[] {
  return [...files, ...ignoredFiles.filter((path) => !TOOL_OUTPUT.test(path))];
}

function isOwnOutput(path: string, file: string, bytes: Buffer | undefined): boolean {
  if (!/\.jsonl?$/.test(path)) return false;
  return OWN_OUTPUT.test((bytes ?? readFileSync(file)).toString("utf8", 0, 100));
}
