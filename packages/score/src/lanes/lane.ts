import { basename, join } from "node:path";
import {
  type CommandResult,
  type PlantedFault,
  type RunRequest,
  type RunResult,
  type ServiceData,
  type Services,
  type Started,
  type TestKey,
  type TypeCheck,
  type WarmRunner,
  runCommand,
  switchboardFooter,
} from "@proctor/runners";
import type { Fault } from "../faults/fault.ts";
import type { Workbench } from "./workbench.ts";
import { type Edit, WorkingCopy } from "./working-copy.ts";

export interface LaneRun extends Partial<Omit<RunRequest, "fault" | "group">> {
  group: string;
  fault?: Fault;
  quietMs: number;
  /** The run leaves the group's loaded code fit for further runs. */
  keepsLoaded?: boolean;
  /** The group passes only in a runner that has loaded nothing before. */
  needsNewRunner?: boolean;
}

export interface ColdSelection {
  quarantined?: readonly TestKey[];
  testPaths?: readonly string[];
}

const LINE_END = /\r\n|\r|\n/;
const WHOLE_GROUP = {
  tests: null,
  files: null,
  without: [],
  reload: false,
  reuse: false,
  reversed: false,
};
const PLAIN_RUN = { record: false, bail: true, quarantined: [], usual: null, patienceMs: null };

/** One core's worth of work: a copy of the project, a warm runner in it, and services of its own. */
export class Lane {
  /** Whether the next run is the first that this runner makes. */
  isNew = true;
  /** How many runs with a fault may have left something behind that later runs see. */
  leaks = 0;
  /** The time spent inside tests with a fault planted. */
  testMs = 0;

  readonly #bench: Workbench;
  readonly #folder: string;
  readonly #shared: string;
  readonly #services: Services;
  /** The services' data once the runner had started, which its own set-up may have written. */
  #dataAtStart: ServiceData;
  #restartsSeen = 0;
  #starting: Promise<Started> | undefined;
  #warm: { copy: WorkingCopy; runner: WarmRunner } | undefined;
  #loadedGroup: string | undefined;

  constructor(bench: Workbench, folder: string, shared: string, services: Services) {
    this.#bench = bench;
    this.#folder = folder;
    this.#shared = shared;
    this.#services = services;
    this.#dataAtStart = bench.backing.data;
  }

  get loadedGroup(): string | undefined {
    return this.#loadedGroup;
  }

  get keepsState(): boolean {
    return this.#bench.runner.keepsState;
  }

  start(): Promise<Started> {
    return (this.#starting ??= this.#start().finally(() => (this.#starting = undefined)));
  }

  async #start(): Promise<Started> {
    const { runner } = this.#open();
    const { testTimeoutMs, backing } = this.#bench;
    if (runner.isStarted) return runner.start(testTimeoutMs);
    await this.#services.rewind(backing.data);
    const started = await runner.start(testTimeoutMs);
    this.#dataAtStart = await this.#services.keep(basename(this.#shared));
    return started;
  }

  /** Every run starts from the same data, whatever the last one wrote. */
  async #rewind({ reload, record, reuse }: RunRequest): Promise<void> {
    const repeatsStart = reload && !record && !reuse;
    await this.#services.rewind(repeatsStart ? this.#bench.backing.data : this.#dataAtStart);
    // Loaded code may hold connections, and count on what their sessions had prepared.
    if (this.#services.restarts() !== this.#restartsSeen) this.unload();
    this.#restartsSeen = this.#services.restarts();
  }

  async run({
    fault,
    quietMs,
    keepsLoaded,
    needsNewRunner,
    ...given
  }: LaneRun): Promise<RunResult> {
    const { runner: installed, siteOf, signal } = this.#bench;
    const request: RunRequest = { ...WHOLE_GROUP, ...PLAIN_RUN, ...given, fault: null };
    request.reuse ||= installed.keepsState;
    await this.#rewind(request);
    if (request.reuse && this.#loadedGroup !== request.group) request.reload = true;
    if (request.reload && needsNewRunner && !this.isNew) await this.forget();
    await this.start();
    await this.#rewind(request);
    const { copy, runner } = this.#open();
    if (fault) request.fault = planted(fault, siteOf.get(fault) ?? -1);

    const run = (): Promise<RunResult> => runner.run(request, quietMs);
    // A reused process must not import the edit, which would then stay in it.
    const onDisk = fault && installed.plants === "edit" && !request.reuse;
    const result = await copy.withEdits(onDisk ? [fault] : [], run);
    signal.throwIfAborted();
    this.#services.check();
    const alive = result.ending !== "crashed" && result.ending !== "deadline";
    this.isNew = !alive || !installed.keepsState;
    if (!alive) this.unload();
    else if (request.reuse) this.#loadedGroup = keepsLoaded ? request.group : undefined;
    if (fault && result.mayHaveLeaked) this.leaks += 1;
    if (fault) this.testMs += result.testMs;
    return result;
  }

  async checkTypes({ file, start, end, replacement }: Fault): Promise<TypeCheck> {
    await this.start();
    const edited = file.text.slice(0, start) + replacement + file.text.slice(end);
    const { suiteTimeoutMs, signal } = this.#bench;
    const check = await this.#open().runner.checkTypes?.(file.path, edited, suiteTimeoutMs);
    signal.throwIfAborted();
    return check ?? "unknown";
  }

  /** The ordinary test command in a new process and a new copy, which holds the real edits. */
  async runCold(
    edits: readonly Edit[],
    deadlineMs: number,
    { quarantined = [], testPaths = this.#bench.testPaths }: ColdSelection = {},
  ): Promise<CommandResult> {
    const bench = { ...this.#bench, testPaths };
    const copy = new WorkingCopy(bench, join(this.#folder, "c"), this.#shared, this.#services);
    await this.#services.rewind(bench.backing.data);
    const command = bench.runner.coldCommand(copy, quarantined);
    const result = await copy.withEdits(edits, () => runCommand(command, deadlineMs, bench.signal));
    this.#services.check();
    return result;
  }

  /** Makes the next run load the project's code again. */
  unload(): void {
    this.#loadedGroup = undefined;
  }

  /** Clears what runs left in memory. */
  async forget(): Promise<void> {
    await this.#warm?.runner.forget();
    this.isNew = true;
    this.unload();
  }

  /** Ends the runner. The next run has a new one in a new copy, so this clears the disk too. */
  async close(): Promise<void> {
    const warm = this.#warm;
    this.#warm = undefined;
    await (this.#bench.signal.aborted ? warm?.runner.kill() : warm?.runner.close());
    this.isNew = true;
    this.unload();
  }

  /** Ends the run that is under way. */
  async interrupt(): Promise<void> {
    await this.#warm?.runner.kill();
  }

  hasLeftovers(): boolean {
    return this.#warm?.copy.hasNewFiles() ?? false;
  }

  output(): string {
    return this.#warm?.runner.output() ?? "";
  }

  #open(): { copy: WorkingCopy; runner: WarmRunner } {
    this.#bench.signal.throwIfAborted();
    if (this.#warm) return this.#warm;
    const copy = new WorkingCopy(
      this.#bench,
      join(this.#folder, "w"),
      this.#shared,
      this.#services,
    );
    const footer = switchboardFooter(copy.scratch);
    for (const [path, text] of this.#bench.compiled) copy.write(path, text + footer);
    const runner = this.#bench.runner.warmRunner?.(copy, this.#bench.sites);
    if (!runner) throw new Error("This runner cannot be kept warm.");
    this.#warm = { copy, runner };
    return this.#warm;
  }
}

function planted(fault: Fault, site: number): PlantedFault {
  const { file, start, end, location, replacement } = fault;
  const head = file.text.slice(start - location.start.column + 1, start);
  const [tail = ""] = file.text.slice(end).split(LINE_END, 1);
  return {
    site,
    file: file.path,
    line: location.start.line,
    lastLine: location.end.line,
    editedLines: (head + replacement + tail).split(LINE_END),
    isDefault: "headerLine" in fault.site,
  };
}
