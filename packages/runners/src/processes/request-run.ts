import type { RunMessage, RunRequest } from "../protocol.ts";
import type { RunResult } from "../runner.ts";
import type { Channel } from "./connected-process.ts";

/** The result of a run whose runner went away or fell silent. */
export function brokenRun(cause: "closed" | "deadline"): RunResult {
  return {
    ending: cause === "closed" ? "crashed" : "deadline",
    faultRan: true,
    mayHaveLeaked: true,
    loopSteps: 0,
    testMs: 0,
    tests: [],
    loads: [],
    failures: [],
    lastStarted: undefined,
  };
}

/** Sends a request and gathers what comes back until the run ends. */
export async function requestRun(
  channel: Channel,
  request: RunRequest,
  quietMs: number,
): Promise<RunResult> {
  channel.send({ type: "run", ...request });
  const result = brokenRun("closed");
  for (;;) {
    const message = await channel.receive<RunMessage>(quietMs);
    if (typeof message === "string") return { ...result, ending: brokenRun(message).ending };
    if (message.type === "ended") return { ...result, ...message };
    if (message.type === "started") result.lastStarted = message.name;
    if (message.type === "tested") result.tests.push(message);
    if (message.type === "loaded") result.loads.push(message);
    if (message.type === "failed") result.failures.push(message);
  }
}
