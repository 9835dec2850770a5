import { posix } from "node:path";
import type { WarmStart } from "../baseline/run-baseline.ts";
import { ImportGraph } from "../discovery/import-graph.ts";
import type { Tree } from "../discovery/read-tree.ts";
import type { Workbench } from "../lanes/workbench.ts";
import { digest } from "./digest.ts";
import { ProjectFiles, filesOf } from "./project-files.ts";
import { describeSurroundings } from "./surroundings.ts";

/** All that one suite's results can rest on, as it was when the run began. */
export class SuiteInputs {
  readonly files: ProjectFiles;
  readonly graph: ImportGraph;
  /** A digest of what is not in its files: the runner, installed packages and common variables. */
  readonly surroundings: string;
  /** Those that the runner lists, from the root. Some runners list none. */
  readonly testFiles: string[];
  readonly #counted: string[];

  constructor(tree: Tree, bench: Workbench, warm: WarmStart | undefined, isPortable: boolean) {
    const { runner, directory, testPaths } = bench;
    this.files = new ProjectFiles(tree, isPortable);
    this.graph = new ImportGraph(tree.root, filesOf(tree));
    this.surroundings = digest(
      JSON.stringify([
        [runner.commandLine, warm?.version, directory, testPaths, this.files.links],
        describeSurroundings(tree, warm?.packageFolders ?? [], isPortable),
      ]),
    );
    this.testFiles = (warm?.testFiles ?? []).map((path) => posix.join(directory, path));
    // Nothing shows which prose an unknown command reads.
    this.#counted = warm ? [...this.files.essential, ...this.testFiles] : filesOf(tree);
  }

  digestOfAll(): string {
    return this.files.digestOf(this.graph.closure(this.#counted));
  }
}
