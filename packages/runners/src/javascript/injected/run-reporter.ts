import type { RunMessage, RunRequest, TestKey } from "../../protocol.ts";
import { describeError } from "./describe-error.ts";
import { type Switchboard, nowMs } from "./switchboard.ts";

interface Running {
  name: string;
  began: number;
  reached: Set<number>;
}

/** Reports one run to the engine: its failures and, when it is recorded, what each test reached. */
export class RunReporter {
  failed = false;

  readonly #request: RunRequest;
  readonly #file: string;
  readonly #board: Switchboard;
  readonly #send: (message: RunMessage) => void;
  readonly #running = new Map<TestKey, Running>();
  readonly #outsideTests = new Set<number>();
  readonly #began = nowMs();
  #loadMs = 0;
  #testMs = 0;
  #busySince = 0;

  constructor(
    request: RunRequest,
    file: string,
    board: Switchboard,
    send: (message: RunMessage) => void,
  ) {
    this.#request = request;
    this.#file = file;
    this.#board = board;
    this.#send = send;
    board.begin(request.fault?.site, request.usual?.loopSteps, request.record);
    if (request.record) send({ type: "started", name: file });
  }

  get shouldStop(): boolean {
    return this.#board.endless || (this.failed && this.#request.bail);
  }

  /** `onceMs` of the time went on work that loading again will not repeat. */
  loaded(onceMs = 0): void {
    this.#loadMs = nowMs() - this.#began - onceMs;
  }

  testStarted(key: TestKey, name: string): void {
    this.#busySince = nowMs();
    if (!this.#request.record) return;
    this.#share();
    this.#send({ type: "started", name: `${this.#file} > ${name}` });
    this.#running.set(key, { name, began: nowMs(), reached: new Set() });
  }

  testFinished(key: TestKey, skipped: boolean): void {
    if (this.#busySince > 0) this.#testMs += nowMs() - this.#busySince;
    this.#busySince = 0;
    const test = this.#running.get(key);
    if (!test) return;
    this.#share();
    this.#running.delete(key);
    const { name, began, reached } = test;
    this.#send({
      type: "tested",
      key,
      file: this.#file,
      name,
      ms: nowMs() - began,
      skipped,
      reached: [...reached],
    });
  }

  fail(key: TestKey | null, name: string | undefined, error: unknown, stray = false): void {
    if (key !== null && this.#request.quarantined.includes(key)) return;
    this.failed = true;
    const place = name === undefined ? this.#file : `${this.#file} > ${name}`;
    this.#send({ type: "failed", key, name: place, message: describeError(error), stray });
  }

  end(ending: "finished" | "crashed"): void {
    if (this.#request.record) {
      for (const key of this.#running.keys()) this.testFinished(key, true);
      this.#share();
      this.#send({
        type: "loaded",
        file: this.#file,
        ms: this.#loadMs,
        reached: [...this.#outsideTests],
      });
    }
    this.#board.end();
    const { endless, faultRan, steps } = this.#board;
    this.#send({
      type: "ended",
      ending: endless ? "endless" : ending,
      faultRan,
      mayHaveLeaked: true,
      loopSteps: steps,
      testMs: this.#testMs,
    });
  }

  /** Concurrent tests cannot be told apart, so each gets what any of them reached. */
  #share(): void {
    const running = [...this.#running.values()].map((test) => test.reached);
    const owners = running.length > 0 ? running : [this.#outsideTests];
    for (const site of this.#board.takeReached()) {
      for (const owner of owners) owner.add(site);
    }
  }
}
