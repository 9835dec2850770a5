import { join, relative } from "node:path";
import { describeError } from "../../javascript/injected/describe-error.ts";
import { rememberGlobals } from "../../javascript/injected/remember-globals.ts";
import { RunReporter } from "../../javascript/injected/run-reporter.ts";
import { watchStrayErrors } from "../../javascript/injected/stray-errors.ts";
import type { Switchboard } from "../../javascript/injected/switchboard.ts";
import type { RunMessage, RunRequest } from "../../protocol.ts";
import type { Aftermath, CheckAnswer, CheckRequest, CheckedFile } from "../messages.ts";
import type { Catalog } from "./catalog.ts";
import { HeapGauge } from "./heap-gauge.ts";
import type { Blueprint } from "./jest-project.ts";
import { LoadedFile, type Outcome } from "./loaded-file.ts";
import { settings } from "./project-jest.ts";
import { Sandbox } from "./sandbox.ts";

type Send = (message: RunMessage | (RunMessage & Aftermath)) => void;

/** Answers the engine's requests, keeping the last test file loaded between them. */
export class Session {
  readonly #catalog: Catalog;
  readonly #board: Switchboard;
  readonly #send: Send;
  readonly #folder = process.cwd();
  readonly #heap = new HeapGauge();
  #sandbox: Sandbox | undefined;
  #loaded: LoadedFile | undefined;
  #restoreGlobals = (): void => {};

  constructor(catalog: Catalog, board: Switchboard, send: Send) {
    this.#catalog = catalog;
    this.#board = board;
    this.#send = send;
  }

  async run(request: RunRequest): Promise<void> {
    if (request.reload) await this.unload();
    const blueprint = await this.#catalog.blueprint(request.group);
    const file = relative(this.#folder, blueprint.path);
    const checked: CheckedFile[] = [];
    const reporter = new RunReporter(request, file, this.#board, (message) =>
      this.#send(message.type === "ended" ? { ...message, ...aftermath() } : message),
    );
    const aftermath = (): Aftermath => ({
      checked,
      lingers:
        !blueprint.project.globalConfig.forceExit &&
        (this.#sandbox?.leftovers.keepProcessAlive() ?? false),
      worn: request.reload && this.#heap.isWorn(),
    });

    let outcome: Outcome = "reported";
    try {
      outcome = await this.#runFile(blueprint, request, reporter);
      if (outcome === "unclear") {
        await this.unload();
        outcome = await this.#runFile(blueprint, request, reporter);
      }
      for (const path of request.record ? blueprint.project.types.proveLoaded() : [])
        checked.push({ group: request.group, path: relative(settings.root, path) });
    } catch (error) {
      reporter.fail(null, undefined, error);
    }
    const early = this.#catalog.reachedEarly;
    if (request.record && early.size > 0)
      this.#send({ type: "loaded", file, ms: 0, reached: [...early], beyondReload: true });
    reporter.end(outcome === "reported" ? "finished" : "crashed");
  }

  async check({ file, text, checked }: CheckRequest): Promise<CheckAnswer> {
    for (const { group, path } of checked)
      (await this.#catalog.project(group)).types.include(join(settings.root, path));
    for (const { types } of this.#catalog.openProjects()) {
      const error = types.errorWith(join(settings.root, file), text);
      if (error) return { error: describeError(error) };
    }
    return { error: null };
  }

  async unload(): Promise<void> {
    const sandbox = this.#sandbox;
    this.#sandbox = this.#loaded = undefined;
    await sandbox?.close();
    this.#restoreGlobals();
    this.#restoreGlobals = () => {};
    listenInPlaceOfCircus(() => {});
  }

  async #runFile(
    blueprint: Blueprint,
    request: RunRequest,
    reporter: RunReporter,
  ): Promise<Outcome> {
    if (!this.#loaded) {
      await this.unload();
      this.#restoreGlobals = rememberGlobals();
      listenInPlaceOfCircus((error) => reporter.fail(null, undefined, error, true));
      const { transformMs } = blueprint.project;
      const sandbox = new Sandbox(blueprint, this.#board);
      this.#sandbox = sandbox;
      this.#loaded = new LoadedFile(sandbox, await sandbox.collect(), request.group);
      reporter.loaded(blueprint.project.transformMs - transformMs);
    }
    return this.#loaded.run(request, reporter);
  }
}

/** Circus listens from its own set-up on. Its listeners would keep a closed environment alive. */
function listenInPlaceOfCircus(onError: (error: unknown) => void): void {
  process.removeAllListeners("rejectionHandled");
  watchStrayErrors(onError);
}
