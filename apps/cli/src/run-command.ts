import { constants } from "node:os";
import {
  type Failure,
  type ProctorConfig,
  type Progress,
  RunFailure,
  parseConfig,
} from "@proctor/core";
import { describeFailure } from "./describe-failure.ts";
import { exitCodeFor } from "./exit-codes.ts";
import { progressDisplay } from "./progress-display.ts";
import { readConfig } from "@proctor/score/config";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** One Ctrl-C arrives twice where `bin/proctor` has handed over to another Node. A later one kills. */
const ECHO_MS = 1000;

export interface CommandContext {
  /** The current folder. */
  root: string;
  config: ProctorConfig;
  onProgress: (progress: Progress) => void;
  /** Aborts at Ctrl-C. */
  signal: AbortSignal;
  /** Prints a result: the event as a line of JSON with `--json`, and else the text. */
  print: (event: { type: string } & Record<string, unknown>, text: () => string) => void;
}

/** What every command does around its work, which returns the exit code: progress, signals and failures. */
export async function runCommand(
  { json, readsConfig = true }: { json?: boolean; readsConfig?: boolean },
  work: (context: CommandContext) => Promise<number>,
): Promise<void> {
  const root = process.cwd();
  const display = progressDisplay(process.stderr);
  const emit = (event: object): void => void process.stdout.write(`${JSON.stringify(event)}\n`);
  const stop = new AbortController();
  for (const name of STOP_SIGNALS) {
    const onSignal = (): void => {
      stop.abort(128 + constants.signals[name]);
      setTimeout(() => process.off(name, onSignal), ECHO_MS).unref();
    };
    process.on(name, onSignal);
  }

  try {
    process.exitCode = await work({
      root,
      config: readsConfig ? readConfig(root) : parseConfig(""),
      onProgress: json ? emit : display.show,
      signal: stop.signal,
      print(event, text) {
        display.clear();
        if (json) emit(event);
        else console.log(text());
      },
    });
  } catch (error) {
    display.clear();
    if (stop.signal.aborted) {
      process.exitCode = Number(stop.signal.reason);
      return;
    }
    const failure = failureOf(error);
    if (json) emit({ type: "failed", failure });
    else console.error(describeFailure(failure));
    process.exitCode = exitCodeFor(failure.kind);
  }
}

export function failureOf(error: unknown): Failure {
  if (error instanceof RunFailure) return error.failure;
  return {
    kind: "internal",
    message: "Proctor broke before it could finish.",
    details: [],
    advice: "If the cause above is not your machine's, such as a full disk, please report it.",
    log: error instanceof Error ? error.stack : String(error),
  };
}
