import type { Destination } from "@proctor/core";
import { sendSlackMessages } from "@proctor/platform";
import { repeat } from "../steps/repeat.ts";
import type { WorkerContext } from "../steps/run-step.ts";
import { postToSlack } from "./post-to-slack.ts";

const PAUSE_MS = 3000;

/** Sends what Slack is owed, until the worker is draining. */
export function serveSlack(
  { log, draining: signal }: Pick<WorkerContext, "log" | "draining">,
  exempt: readonly Destination[],
): Promise<void> {
  return repeat(() => sendSlackMessages((url, body) => postToSlack(url, body, exempt), signal), {
    pauseMs: PAUSE_MS,
    signal,
    onError: (error) => log.warn({ err: error }, "Could not send messages to Slack"),
  });
}
