import type { RunReporter } from "../../javascript/injected/run-reporter.ts";
import type { RunRequest } from "../../protocol.ts";
import type { CircusEvent, TestEntry } from "./jest-internals.ts";
import { version } from "./project-jest.ts";
import type { Collected, Sandbox } from "./sandbox.ts";
import { TestTree } from "./test-tree.ts";

const nextTurn = setImmediate;

/** Jest 29 starts all concurrent tests at once, and announces each only when it comes to wait for it. */
const startsUnannounced = (test: TestEntry): boolean =>
  test.concurrent && version.startsWith("29.");

/** `unclear`: an error surfaced by itself, which an earlier run in this environment may have left. */
export type Outcome = "reported" | "not-collected" | "unclear";

/** A collected test file in its environment. */
export class LoadedFile {
  readonly #sandbox: Sandbox;
  readonly #collected: Collected;
  readonly #tree: TestTree;
  readonly #collectionErrors: unknown[];
  #used = false;

  constructor(sandbox: Sandbox, collected: Collected, group: string) {
    this.#sandbox = sandbox;
    this.#collected = collected;
    this.#tree = new TestTree(collected.state.rootDescribeBlock, group);
    this.#collectionErrors = collected.state.unhandledErrors.splice(0);
    if (this.#tree.isEmpty)
      this.#collectionErrors.push("Your test suite must contain at least one test.");
  }

  async run(request: RunRequest, reporter: RunReporter): Promise<Outcome> {
    const tree = this.#tree;
    const { state } = this.#collected;
    const selected = tree.select(request);
    if (!selected) return "not-collected";
    const wasUsed = this.#used;
    this.#used = true;

    const outsideTests = [...this.#collectionErrors];
    let sawUncaught = false;
    let finished = false;
    state.unhandledErrors.length = 0;
    this.#sandbox.onEvent = (event) => {
      if (event.name === "error") {
        sawUncaught = true;
        if (finished) outsideTests.push(event.error);
      } else if (event.name === "run_finish") {
        finished = true;
        // With nothing left in it, circus spends no time on formatting failures.
        tree.empty();
        outsideTests.push(...state.unhandledErrors.splice(0));
      } else {
        this.#follow(event, request, reporter);
      }
    };
    for (const test of selected.filter(startsUnannounced))
      reporter.testStarted(tree.keyOf(test), tree.nameOf(test));
    await this.#collected.run();
    // An unhandled rejection surfaces only in a later turn.
    await new Promise((resolve) => nextTurn(resolve));
    outsideTests.push(...state.unhandledErrors);

    const failed = selected.filter((test) => test.errors.length > 0);
    const anyFailure = failed.length + outsideTests.length > 0;
    if (anyFailure && sawUncaught && wasUsed && !request.record) return "unclear";
    for (const test of failed)
      reporter.fail(tree.keyOf(test), tree.nameOf(test), thrown(test.errors[0]));
    for (const error of outsideTests) reporter.fail(null, undefined, thrown(error));
    return "reported";
  }

  #follow({ name, test }: CircusEvent, request: RunRequest, reporter: RunReporter): void {
    if (!test) return;
    const key = this.#tree.keyOf(test);
    if (name === "test_start" && !startsUnannounced(test))
      reporter.testStarted(key, this.#tree.nameOf(test));
    if (name === "test_skip" || name === "test_todo") reporter.testFinished(key, true);
    if (name !== "test_done") return;
    reporter.testFinished(key, false);
    const bails = request.bail && this.#hasFailed(test) && !request.quarantined.includes(key);
    if (bails || reporter.shouldStop) this.#tree.empty();
  }

  /** A test that may be retried has not failed until the run is over. */
  #hasFailed(test: TestEntry): boolean {
    if (test.errors.length === 0 || this.#sandbox.retries) return false;
    const { describeRetryOptions } = this.#collected.state;
    return !this.#tree.blocks.some((block) => describeRetryOptions?.has(block));
  }
}

function thrown(error: unknown): unknown {
  return Array.isArray(error) ? (error[0] ?? error[1]) : error;
}
