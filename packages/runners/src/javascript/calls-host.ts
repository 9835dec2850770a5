import {
  chmodSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join, relative } from "node:path";
import { injectedPath } from "../injected-path.ts";
import { brokenRun } from "../processes/request-run.ts";
import type { PlantedFault, RunRequest } from "../protocol.ts";
import type { ProjectCopy, WarmRunner } from "../runner.ts";
import { isOwnFile } from "./recording/find-modules.ts";

/** Makes a project's warm runner, with these variables and Node options added to its own. */
export type StartRunner = (env: Record<string, string>, nodeOption: string) => WarmRunner;

export interface TestFile {
  group: string;
  /** From the root. */
  path: string;
}

const START_MS = 120_000;
const CHECK_EVERY_MS = 250;
/** Runs are ended by `isOverdue` instead. */
const NO_LIMIT_MS = 1e9;
const HEAP_LIMIT = "--max-old-space-size=2048";
const WHOLE_FILE: Omit<RunRequest, "group" | "fault" | "usual"> = {
  tests: null,
  files: null,
  without: [],
  reload: true,
  reuse: false,
  reversed: false,
  record: false,
  bail: false,
  quarantined: [],
  patienceMs: null,
};

/**
 * A warm runner with the recorder or the prober loaded into it. Either writes what it finds to a
 * journal at once, so that nothing is lost when the process dies or has to be ended.
 */
export class CallsHost {
  readonly folder: string;
  readonly #runner: WarmRunner;
  readonly #copy: ProjectCopy;
  readonly #signal: AbortSignal;
  readonly #originals = new Map<string, Buffer>();
  /** A run that its caller gave up on may outlive `close`, and the copy's folder too. */
  #isClosed = false;

  constructor(
    start: StartRunner,
    copy: ProjectCopy,
    part: "recorder" | "prober",
    signal: AbortSignal,
  ) {
    this.folder = join(copy.scratch, part);
    mkdirSync(this.folder, { recursive: true });
    const env = { PROCTOR_CALLS: injectedPath(`${part}.cjs`), PROCTOR_CALLS_FOLDER: this.folder };
    this.#runner = start(env, HEAP_LIMIT);
    this.#copy = copy;
    this.#signal = signal;
  }

  /** None where the runner cannot be kept warm. */
  async testFiles(waitMs = START_MS): Promise<TestFile[]> {
    const { cwd, root } = this.#copy;
    const started = await this.#watching(this.#runner.start(waitMs), () => false);
    return (typeof started === "string" ? [] : started.groups).flatMap((group) => {
      // A group is a file's path, which the name of one of the runner's projects may follow.
      const ends = [...group.matchAll(/ |$/g)].map(({ index }) => join(cwd, group.slice(0, index)));
      const file = ends.findLast((path) => isOwnFile(path, root));
      return file ? [{ group, path: relative(root, file) }] : [];
    });
  }

  /** Changes a file of the copy until `close`. */
  replace(path: string, text: string): void {
    const file = join(this.#copy.root, path);
    if (!this.#originals.has(file)) this.#originals.set(file, readFileSync(file));
    chmodSync(file, statSync(file).mode | 0o200);
    writeFileSync(file, text);
  }

  /** As `replace`, for a file that the runner may have compiled already. */
  async change(path: string, text: string): Promise<void> {
    const file = join(this.#copy.root, path);
    const { mtimeMs } = statSync(file);
    this.replace(path, text);
    // Jest goes by the time, which the file system may keep too coarsely.
    utimesSync(file, new Date(), new Date(mtimeMs + 2000));
    await this.#runner.noteChanged?.(file);
  }

  /** Loads a test file anew and runs it. `isOverdue` is told how many bytes the journal has. */
  async run<Line>(
    group: string,
    fault: PlantedFault | null,
    journal: string,
    isOverdue: (size: number) => boolean,
  ): Promise<{ lines: Line[]; size: number; ending: "finished" | "endless" | "crashed" }> {
    // A new file, since a process may still hold the last one open.
    rmSync(journal, { force: true });
    writeFileSync(journal, "");
    let wasOverdue = false;
    const usual = fault && { slowestTestMs: 0, loopSteps: 0 };
    const request = { ...WHOLE_FILE, group, fault, usual };
    const running = this.#runner
      .start(START_MS)
      .then(() => (this.#isClosed ? brokenRun("closed") : this.#runner.run(request, NO_LIMIT_MS)));
    const { ending } = await this.#watching(
      running,
      () => (wasOverdue ||= isOverdue(statSync(journal).size)),
    );
    const text = readFileSync(journal, "utf8");
    // What follows the last line end was cut short.
    const lines = text
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line) as Line);
    if (wasOverdue || ending === "endless") return { lines, size: text.length, ending: "endless" };
    return { lines, size: text.length, ending: ending === "finished" ? ending : "crashed" };
  }

  /** The next run starts a new process, which reads every file again. */
  stop(): Promise<void> {
    return this.#signal.aborted ? this.#runner.kill() : this.#runner.close();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.stop();
    for (const [file, bytes] of this.#originals) writeFileSync(file, bytes);
    this.#originals.clear();
  }

  async #watching<T>(work: Promise<T>, isOverdue: () => boolean): Promise<T> {
    const timer = setInterval(() => {
      if (this.#signal.aborted || this.#isClosed || isOverdue()) void this.#runner.kill();
    }, CHECK_EVERY_MS);
    const result = await work.finally(() => clearInterval(timer));
    this.#signal.throwIfAborted();
    return result;
  }
}
