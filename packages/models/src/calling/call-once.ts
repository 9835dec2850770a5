import { type ModelCall, type ModelRole, badUsage } from "@proctor/core";
import type { ModelSettings } from "../settings/model-settings.ts";
import { priceOf } from "../spending/prices.ts";
import { type Charge, type Purse, chargeFor, estimateTokens } from "../spending/purse.ts";
import type { Destination } from "./check-access.ts";
import { type Diagnosis, diagnose, timedOut } from "./diagnose.ts";
import type { Reply } from "./send.ts";
import type { Dialogue } from "../conversing/dialogue.ts";

const USUAL_TIMEOUT_SECONDS = 300;
const USUAL_REPLY_TOKENS = 16_000;
/** What a provider wraps a prompt in. */
const FRAMING_TOKENS = 50;
const LEAST_NODE = 22;

export interface Line {
  settings: ModelSettings;
  purse: Purse;
  fetch: typeof fetch | undefined;
  signal: AbortSignal;
  onCall: (call: ModelCall) => void | Promise<void>;
  onRetry: (text: string) => void;
  pause: (ms: number) => Promise<void>;
}

export interface Message {
  role: ModelRole;
  instructions: string;
  prompt: string;
  /** For a turn of a conversation. It is sent in place of `prompt`, which is only recorded. */
  dialogue?: Dialogue;
}

/** One call: within the budget, paid for and recorded before its result is returned. */
export async function callOnce(
  line: Line,
  to: Destination,
  message: Message,
): Promise<{ reply: Reply } | { diagnosis: Diagnosis }> {
  const { settings, purse, signal } = line;
  const { dialogue, ...recorded } = message;
  const { instructions, prompt } = recorded;
  const { send } = await loadSdk();
  signal.throwIfAborted();
  const price = priceOf(to, settings.prices);
  const promptTokens =
    (dialogue?.tokens ?? 0) + estimateTokens(instructions + prompt) + FRAMING_TOKENS;
  const held = purse.hold(promptTokens, settings.replyTokens ?? USUAL_REPLY_TOKENS, price);
  const timeout = settings.timeoutSeconds ?? USUAL_TIMEOUT_SECONDS;
  const deadline = AbortSignal.timeout(Math.ceil(timeout * 1000));
  const started = performance.now();
  const record = (charge: Charge, result: Pick<ModelCall, "reply" | "ending" | "problem">) => {
    purse.settle(held, charge);
    const seconds = Math.round(performance.now() - started) / 1000;
    const { provider, model } = to;
    return line.onCall({ ...recorded, provider, model, ...result, ...charge, seconds });
  };

  const sent = await send(to, {
    instructions,
    prompt,
    dialogue,
    maxOutputTokens: held.outputTokens,
    fetch: line.fetch,
    signal: AbortSignal.any([signal, deadline]),
  });
  if ("reply" in sent) {
    const { text, isCutOff } = sent.reply;
    const charge = chargeFor(tokensOf(sent.reply, promptTokens), price);
    await record(charge, { reply: text, ending: isCutOff ? "cut-off" : "complete" });
    return sent;
  }

  const diagnosis = deadline.aborted ? timedOut(to, timeout) : diagnose(sent.mishap, to);
  const problem = signal.aborted ? "The run was stopped." : diagnosis.failure.message;
  // A refusal is free. A reply that was never read may be billed in full.
  const mayBeBilled = deadline.aborted || signal.aborted || sent.mishap.status === 200;
  const free = { inputTokens: 0, outputTokens: 0, dollars: 0, isEstimated: false };
  await record(mayBeBilled ? held : free, { reply: "", ending: "failed", problem });
  signal.throwIfAborted();
  return { diagnosis };
}

/** Some servers report nothing, and some report zeros. */
function tokensOf(reply: Reply, promptTokens: number): Omit<Charge, "dollars"> {
  const [input, output] = [reply.inputTokens, reply.outputTokens].map((figure = 0) =>
    Number.isSafeInteger(figure) && figure > 0 ? figure : undefined,
  );
  const written = reply.text + reply.calls.map((call) => JSON.stringify(call)).join("");
  return {
    inputTokens: input ?? promptTokens,
    outputTokens: output ?? estimateTokens(written),
    isEstimated: !input || (!output && written !== ""),
  };
}

function loadSdk() {
  if (Number.parseInt(process.versions.node, 10) >= LEAST_NODE) return import("./send.ts");
  throw badUsage(
    `Models need Node ${LEAST_NODE} or later, and this is ${process.versions.node}.`,
    "Use a later Node, or a checkout's bin/proctor, which brings its own.",
  );
}
