import type { InstalledRunner, Site } from "@proctor/runners";
import type { ScoredFile } from "../discovery/read-sources.ts";
import type { Tree } from "../discovery/read-tree.ts";
import type { Fault } from "../faults/fault.ts";
import type { Project } from "../projects/find-projects.ts";
import type { Backing } from "../projects/set-up.ts";
import { compileIn } from "./compile-in.ts";

const TEST_TIMEOUTS_PER_SUITE = 15;

/** What all the lanes of one suite share. */
export interface Workbench {
  tree: Tree;
  directory: string;
  projects: readonly Project[];
  backing: Backing;
  runner: InstalledRunner;
  testPaths: readonly string[];
  /** How long a run with no fault may say nothing before its test is called endless. */
  testTimeoutMs: number;
  /** The same for the ordinary test command, which does not say which test it is in. */
  suiteTimeoutMs: number;
  /** Tests that take this long in all are a slow suite. */
  slowMs: number;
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

type Given = Omit<
  Workbench,
  "suiteTimeoutMs" | "faults" | "siteOf" | "sites" | "files" | "compiled"
>;

export function buildWorkbench(files: readonly ScoredFile[], given: Given): Workbench {
  const faults = files.flatMap((file) => file.faults).filter((fault) => !fault.skipReason);
  const siteOf = new Map(faults.map((fault, index) => [fault, index]));
  const switched = given.runner.plants === "switch" ? files : [];
  return {
    ...given,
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
