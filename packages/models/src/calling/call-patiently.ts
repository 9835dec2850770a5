import { RunFailure } from "@proctor/core";
import { type Line, type Message, callOnce } from "./call-once.ts";
import type { Destination } from "./check-access.ts";
import { serverName } from "./diagnose.ts";
import type { Reply } from "./send.ts";

const WAITS_MS = [1000, 4000, 15_000];
const LONGEST_WAIT_MS = 120_000;

/** Calls again after a fault that may pass, as late as the server asks. */
export async function callPatiently(line: Line, to: Destination, message: Message): Promise<Reply> {
  for (let retries = 0; ; retries += 1) {
    const result = await callOnce(line, to, message);
    if ("reply" in result) return unlessFiltered(result.reply, to);

    const { failure, mayPass, waitMs = WAITS_MS[retries] ?? 0 } = result.diagnosis;
    const seconds = Math.ceil(waitMs / 1000);
    const giveUp = (why: string) =>
      new RunFailure({ ...failure, details: [...failure.details, why] });
    if (!mayPass) throw new RunFailure(failure);
    if (retries === WAITS_MS.length) throw giveUp(`Tried ${retries + 1} times.`);
    if (waitMs > LONGEST_WAIT_MS) throw giveUp(`It asks for a wait of ${seconds} seconds.`);
    line.onRetry(`${failure.message} Trying again in ${seconds} s`);
    await line.pause(waitMs);
  }
}

function unlessFiltered(reply: Reply, to: Destination): Reply {
  if (!reply.isFiltered) return reply;
  const message = `${serverName(to)} declined to answer, under its content rules.`;
  throw new RunFailure({ kind: "model-refused", message, advice: "Try another model." });
}
