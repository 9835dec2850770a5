import { setTimeout as sleep } from "node:timers/promises";
import { SetUpError } from "../../bootstrap/messages.mjs";
import { type ProcessOptions, startTethered } from "./tethered-process.ts";

const READY_SECONDS = 90;

/** Owns what a command starts. Its signal aborts on a request to stop, or when a service dies. */
export class Supervisor {
  readonly #abort = new AbortController();
  readonly #cleanups: (() => unknown)[] = [];
  readonly signal = this.#abort.signal;

  abort(reason: unknown): void {
    this.#abort.abort(reason);
  }

  /** Cleanups run last first, so that a server outlives its clients. */
  onClose(cleanup: () => unknown): void {
    this.#cleanups.push(cleanup);
  }

  /** Runs a program to its end and tells how it ended. */
  async attempt(
    argv: string[],
    options?: ProcessOptions,
  ): ReturnType<typeof startTethered>["ended"] {
    this.signal.throwIfAborted();
    const child = startTethered(argv, options);
    const stop = (): void => void child.stop();
    this.signal.addEventListener("abort", stop);
    const result = await child.ended;
    this.signal.removeEventListener("abort", stop);
    this.signal.throwIfAborted();
    return result;
  }

  /** Runs a program that has to succeed. */
  async run(name: string, argv: string[], options?: ProcessOptions): Promise<void> {
    const { code, how, output } = await this.attempt(argv, options);
    if (code !== 0) throw failure(`${name} failed (${how}).`, output);
  }

  /** Starts a program that has to keep running until `close`. */
  serve(name: string, argv: string[], options?: ProcessOptions): void {
    this.signal.throwIfAborted();
    const child = startTethered(argv, options);
    this.onClose(() => child.stop());
    void child.ended.then(({ how, output }) => {
      this.abort(failure(`${name} stopped unexpectedly (${how}).`, output));
    });
  }

  async waitUntil(what: string, isReady: () => Promise<boolean>): Promise<void> {
    const deadline = Date.now() + READY_SECONDS * 1000;
    while (!(await isReady())) {
      this.signal.throwIfAborted();
      if (Date.now() > deadline) {
        throw new SetUpError(`Gave up after ${READY_SECONDS} seconds of waiting for ${what}.`);
      }
      await sleep(100);
    }
  }

  /** Throws the reason for stopping, once there is one. */
  async untilAborted(): Promise<never> {
    if (!this.signal.aborted) {
      await new Promise((resolve) => this.signal.addEventListener("abort", resolve));
    }
    throw this.signal.reason;
  }

  async close(): Promise<void> {
    this.abort(new Error("The supervisor is closed."));
    for (const cleanup of this.#cleanups.splice(0).reverse()) await cleanup();
  }
}

function failure(sentence: string, output: string): SetUpError {
  const text = output.trim();
  return new SetUpError(text ? `${sentence} Its output ended with:\n${text}` : sentence);
}
