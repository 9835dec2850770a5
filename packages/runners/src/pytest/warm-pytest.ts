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

/** Where pytest is paused, each in a process that forks for every run. */
interface Paused {
  version: string;
  beforeLoading: Channel;
  afterCollecting: Channel;
}

export class WarmPytest implements WarmRunner {
  readonly #python: Python;
  readonly #copy: ProjectCopy;
  #process: ConnectedProcess | undefined;
  #paused: Paused | undefined;

  constructor(python: Python, copy: ProjectCopy, sites: readonly Site[]) {
    this.#python = python;
    this.#copy = copy;
    writeFileSync(join(copy.scratch, "sites.json"), JSON.stringify(sites));
  }

  async start(quietMs: number): Promise<Started> {
    const paused = await this.#start(quietMs);
    return typeof paused === "string" ? paused : { version: paused.version, groups: ["suite"] };
  }

  async run(request: RunRequest, quietMs: number): Promise<RunResult> {
    const paused = this.#paused;
    if (!paused) return brokenRun("closed");
    // Load-time coverage is recorded once, during the collection that `afterCollecting` holds.
    const reload = request.reload && !request.record;
    const result = await requestRun(
      reload ? paused.beforeLoading : paused.afterCollecting,
      request,
      quietMs,
    );
    if (result.ending === "deadline" || result.ending === "crashed") await this.kill();
    return result;
  }

  async forget(): Promise<void> {
    // Every run is a fork, so none leaves anything in memory.
  }

  output(): string {
    return this.#process?.output() ?? "";
  }

  close(): Promise<void> {
    return this.kill();
  }

  async kill(): Promise<void> {
    this.#paused = undefined;
    await this.#process?.end();
  }

  async #start(quietMs: number): Promise<Paused | "closed" | "deadline"> {
    if (this.#paused) return this.#paused;
    const { scratch, testPaths } = this.#copy;
    const args = ["-m", "proctor_pytest", scratch, ...testPaths];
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
    const hello = await beforeLoading.receive<{ version: string | null }>(quietMs);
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
    const collected = await afterCollecting.receive(quietMs);
    if (typeof collected === "string") return collected;
    return { version: hello.version, beforeLoading, afterCollecting };
  }
}
