import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { RunFailure } from "@proctor/core";
import {
  type Channel,
  type ConnectedProcess,
  startConnectedProcess,
} from "../processes/connected-process.ts";
import { brokenRun, requestRun } from "../processes/request-run.ts";
import type { RunRequest } from "../protocol.ts";
import type { ProjectCopy, RunResult, Site, Started, WarmRunner } from "../runner.ts";
import { type Python, pythonCommand } from "./python-environment.ts";

const TEARDOWN_MS = 30_000;
/** Tells a run that its patience is up. Processes ignore it by default, and tests keep their alarms. */
const NUDGE = "SIGURG";

interface Hello {
  version: string;
  packageFolders: string[];
}

/** Where pytest is paused, each in a process that forks for every run. */
interface Paused {
  started: Started;
  beforeLoading: Channel;
  afterCollecting: Channel;
}

export class WarmPytest implements WarmRunner {
  readonly #python: Python;
  readonly #copy: ProjectCopy;
  #process: ConnectedProcess | undefined;
  #paused: Paused | undefined;
  #reused: Channel | undefined;
  #preloads = true;

  constructor(python: Python, copy: ProjectCopy, sites: readonly Site[]) {
    this.#python = python;
    this.#copy = copy;
    writeFileSync(join(copy.scratch, "sites.json"), JSON.stringify(sites));
  }

  get isStarted(): boolean {
    return this.#paused !== undefined;
  }

  async start(quietMs: number): Promise<Started> {
    const paused = await this.#start(quietMs);
    return typeof paused === "string" ? paused : paused.started;
  }

  async run(request: RunRequest, quietMs: number): Promise<RunResult> {
    const paused = this.#paused;
    if (!paused) return brokenRun("closed");
    // Load-time coverage is recorded once, during the collection that `afterCollecting` holds.
    const reload = request.reload && !request.record;
    const { patienceMs } = request;
    const nudge = patienceMs && setTimeout(() => this.#process?.signal(NUDGE), patienceMs);
    let result: RunResult;
    if (request.reuse) result = await this.#runReused(paused, request, quietMs);
    else if (reload) result = await this.#runReloaded(paused, request, quietMs);
    else result = await requestRun(paused.afterCollecting, request, quietMs);
    if (nudge) clearTimeout(nudge);
    if (result.ending === "deadline" || result.ending === "crashed") await this.kill();
    return result;
  }

  async forget(): Promise<void> {
    this.#reused?.close();
    this.#reused = undefined;
  }

  async #runReused(paused: Paused, request: RunRequest, quietMs: number): Promise<RunResult> {
    if (request.reload) await this.forget();
    if (!this.#reused) {
      paused.afterCollecting.send({ type: "open" });
      const answer = await paused.afterCollecting.receive(quietMs);
      if (typeof answer === "string") return brokenRun(answer);
      const opened = (await this.#process?.accept(quietMs)) ?? "closed";
      if (typeof opened === "string") return brokenRun(opened);
      this.#reused = opened;
    }
    const result = await requestRun(this.#reused, request, quietMs);
    if (result.ending !== "finished") await this.forget();
    return result;
  }

  async #runReloaded(paused: Paused, request: RunRequest, quietMs: number): Promise<RunResult> {
    const withPreload = { ...request, preload: this.#preloads };
    const result = await requestRun(paused.beforeLoading, withPreload, quietMs);
    const passed = result.ending === "finished" && result.failures.length === 0;
    if (passed || request.fault || !this.#preloads) return result;
    // The tests may mind that their libraries were imported ahead of conftest.py.
    this.#preloads = false;
    await this.kill();
    return result;
  }

  output(): string {
    return this.#process?.output() ?? "";
  }

  async close(): Promise<void> {
    this.#paused?.afterCollecting.send({ type: "close" });
    await this.#paused?.afterCollecting.receive(TEARDOWN_MS);
    await this.kill();
  }

  async kill(): Promise<void> {
    this.#paused = this.#reused = undefined;
    await this.#process?.end();
  }

  async #start(quietMs: number): Promise<Paused | "closed" | "deadline"> {
    if (this.#paused) return this.#paused;
    const { scratch, shared, testPaths } = this.#copy;
    const args = ["-m", "proctor_pytest", scratch, shared, ...testPaths];
    const command = pythonCommand(this.#python, this.#copy, args);
    this.#process = startConnectedProcess(command, join(scratch, "s"));
    const paused = await this.#greet(this.#process, quietMs);
    if (typeof paused === "string") await this.kill();
    else this.#paused = paused;
    return paused;
  }

  async #greet(
    process: ConnectedProcess,
    quietMs: number,
  ): Promise<Paused | "closed" | "deadline"> {
    const beforeLoading = await process.accept(quietMs);
    if (typeof beforeLoading === "string") return beforeLoading;
    const hello = await beforeLoading.receive<Hello | { version: null }>(quietMs);
    if (typeof hello === "string") return hello;
    if (hello.version === null) {
      throw new RunFailure({
        kind: "runner-missing",
        message: "pytest is not installed, so the tests cannot run.",
        details: [`Proctor used ${this.#python.program}`],
        advice:
          "Install the project's test dependencies there, or activate the environment that has them.",
      });
    }
    const afterCollecting = await process.accept(quietMs);
    if (typeof afterCollecting === "string") return afterCollecting;
    const collected = await afterCollecting.receive<{ testFiles: string[] }>(quietMs);
    if (typeof collected === "string") return collected;
    return {
      started: { ...hello, ...collected, groups: ["suite"] },
      beforeLoading,
      afterCollecting,
    };
  }
}
