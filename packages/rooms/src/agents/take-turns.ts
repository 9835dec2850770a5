import { type ModelRole, RunFailure } from "@proctor/core";
import type { Models, ToolCall, ToolResult } from "@proctor/models";
import type { Done, Tool } from "../tools/tool.ts";
import { resultText } from "../tools/use-tool.ts";

const MOST_CALLS_A_TURN = 10;
const MOST_REMINDERS = 3;

export interface Assignment {
  role: ModelRole;
  instructions: string;
  prompt: string;
  tools: readonly Tool[];
  /** Carries a call out. Its number, if it has one, is told to the model. */
  use: (call: ToolCall, said: string) => Promise<Done & { number?: number }>;
  /** For work that ends with a tool: whether it has, and what to say to a model that only talks. */
  ending?: { isReached: () => boolean; reminder: string };
}

export interface Allowance {
  models: Models;
  turns: number;
  /** Aborts when the time is up. The models must stop at it too. */
  deadline: AbortSignal;
}

/** `limit` is a sentence on what stopped it early. */
export type Ending = { reply: string } | { limit: string };

/** Lets a model work until it replies without a call, or meets a limit. */
export async function takeTurns(assignment: Assignment, allowance: Allowance): Promise<Ending> {
  try {
    return await converse(assignment, allowance);
  } catch (error) {
    const isLate = error === allowance.deadline.reason || (error as Error).name === "AbortError";
    if (allowance.deadline.aborted && isLate) return { limit: "It ran out of time." };
    // With no money for even one turn there is no work to judge.
    const isSpent = error instanceof RunFailure && error.failure.kind === "model-budget";
    if (isSpent && allowance.models.spent().calls > 0) return { limit: error.message };
    throw error;
  }
}

async function converse(
  { role, instructions, prompt, tools, use, ending }: Assignment,
  { models, turns, deadline }: Allowance,
): Promise<Ending> {
  const offers = tools.map(({ name, description, schema }) => ({ name, description, schema }));
  const conversation = models.converse({ role, instructions, tools: offers });
  let next: string | ToolResult[] = prompt;
  let reminders = 0;
  for (let left = turns - 1; left >= 0; left -= 1) {
    const { text, calls, isCutOff } = await conversation.next(next);
    if (calls.length === 0) {
      if (!ending && !isCutOff && text.trim() !== "") return { reply: text.trim() };
      if (++reminders > MOST_REMINDERS)
        return { limit: "It stopped using its tools before it had finished." };
      next = ending?.reminder ?? "Your reply was empty or cut off. Go on, or reply briefly.";
      continue;
    }

    const results: ToolResult[] = [];
    for (const [at, call] of calls.entries()) {
      deadline.throwIfAborted();
      const isHeeded = at < MOST_CALLS_A_TURN && !(isCutOff && at === calls.length - 1);
      const done = isHeeded
        ? await use(call, at === 0 ? text : "")
        : {
            output: "Not done: your reply was cut off, or made too many calls at once.",
            isError: true,
          };
      if (ending?.isReached()) return { reply: text.trim() };
      const warning = left === 1 && at === calls.length - 1 ? "\nYour next turn is your last." : "";
      results.push({
        call,
        text: `${done.number ? `Step ${done.number}. ` : ""}${resultText(done)}${warning}`,
        isError: done.isError === true,
        image: done.showsImage ? done.image : undefined,
      });
    }
    next = results;
  }
  return { limit: `It used all its ${turns} turns.` };
}
