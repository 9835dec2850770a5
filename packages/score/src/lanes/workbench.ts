import type { InstalledRunner, Site } from "@proctor/runners";
import type { Project, ScoredFile } from "../discovery/discover.ts";
import type { Tree } from "../discovery/read-tree.ts";
import type { Fault } from "../faults/fault.ts";
import { compileIn } from "./compile-in.ts";

const TEST_TIMEOUTS_PER_SUITE = 15;

/** What all the lanes of one project share. */
export interface Workbench {
  tree: Tree;
  directory: string;
  runner: InstalledRunner;
  testPaths: readonly string[];
  /** How long a run with no fault may say nothing before its test is called endless. */
  testTimeoutMs: number;
  /** The same for the ordinary test command, which does not say which test it is in. */
  suiteTimeoutMs: number;
  /** The faults that can be planted. A fault's index here is its site. */
  faults: readonly Fault[];
  siteOf: ReadonlyMap<Fault, number>;
  sites: readonly Site[];
  files: ReadonlyMap<string, ScoredFile>;
  /** For a runner that plants by switch, each file's text with its faults compiled in. */
  compiled: ReadonlyMap<string, string>;
  /** Files that the copies hold in place of the tree's own. */
  overlay?: ReadonlyMap<string, Uint8Array> | undefined;
  signal: AbortSignal;
}

type Given = Pick<Workbench, "tree" | "runner" | "testPaths" | "testTimeoutMs" | "signal">;

export function buildWorkbench({ directory, files }: Project, given: Given): Workbench {
  const faults = files.flatMap((file) => file.faults).filter((fault) => !fault.skipReason);
  const siteOf = new Map(faults.map((fault, index) => [fault, index]));
  const switched = given.runner.plants === "switch" ? files : [];
  return {
    ...given,
    directory,
    suiteTimeoutMs: TEST_TIMEOUTS_PER_SUITE * given.testTimeoutMs,
    faults,
    siteOf,
    sites: faults.map(({ file, site, location }) => ({
      file: file.path,
      firstLine: site.kind === "python" ? site.firstLine : location.start.line,
      lastLine: site.kind === "python" ? site.lastLine : location.end.line,
      headerLine: site.kind === "python" ? site.headerLine : undefined,
    })),
    files: new Map(files.map((file) => [file.source.path, file])),
    compiled: new Map(
      switched.map((file) => [
        file.source.path,
        compileIn(file.source.text, siteOf, file.faults, file.loops),
      ]),
    ),
  };
}
