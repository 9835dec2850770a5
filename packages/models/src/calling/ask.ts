import { RunFailure } from "@proctor/core";
import type { Line, Message } from "./call-once.ts";
import { callPatiently } from "./call-patiently.ts";
import { destinationFor } from "./check-access.ts";
import type { Reply } from "./send.ts";

const USUAL_TRIES = 3;
const MOST_QUOTED = 12_000;
const MOST_REASON = 2000;

/** Thrown by a parser. Its message is sent to the model, so it holds only what that role may see. */
export class MalformedReply extends Error {
  override name = "MalformedReply";
}

export interface Asking<Answer> extends Omit<Message, "dialogue"> {
  /** Throws a `MalformedReply` to have the model asked again. It never gets a cut-off reply. */
  parse: (reply: string) => Answer | Promise<Answer>;
  /** How many replies to try. */
  tries?: number;
}

export async function ask<Answer>(line: Line, asking: Asking<Answer>): Promise<Answer> {
  const { role, instructions, parse, tries = USUAL_TRIES } = asking;
  const to = destinationFor(line.settings, role);
  const reasons: string[] = [];
  let { prompt } = asking;
  while (reasons.length < tries) {
    const reply = await callPatiently(line, to, { role, instructions, prompt });
    try {
      return await parse(wholeText(reply));
    } catch (error) {
      if (!(error instanceof MalformedReply)) throw error;
      const reason = error.message.slice(0, MOST_REASON);
      reasons.push(reason);
      prompt = askAgain(asking.prompt, reply, reason);
    }
  }
  throw new RunFailure({
    kind: "model-reply",
    message: `${to.model} gave no reply that could be used, in ${tries} ${tries === 1 ? "try" : "tries"}.`,
    details: [...new Set(reasons)],
    advice:
      "Choose a stronger model. If replies are cut off, raise models.replyTokens or the budget.",
  });
}

/** Open reasoning models put their thoughts first, where a draft could be taken for the answer. */
export function withoutThoughts(text: string): string {
  return text.replace(/^\s*<think>[^]*?<\/think>\s*/, "");
}

function wholeText({ text, isCutOff }: Reply): string {
  if (isCutOff) throw new MalformedReply("It was cut off at the limit on its length. Be briefer.");
  const answer = withoutThoughts(text);
  if (answer.trim() === "") throw new MalformedReply("It was empty.");
  return answer;
}

function askAgain(prompt: string, { text, isCutOff }: Reply, reason: string): string {
  const isQuoted = !isCutOff && text.trim() !== "" && text.length <= MOST_QUOTED;
  return [
    prompt,
    ...(isQuoted ? [`Your last reply was:\n<last-reply>\n${text}\n</last-reply>`] : []),
    `Your last reply could not be used: ${reason}`,
    "Reply again in full, in the form asked for.",
  ].join("\n\n");
}
