import type { IncomingHttpHeaders } from "node:http";
import { z } from "zod";

export const toolName = z.string().regex(/^[\w-]{1,64}$/);
export const toolSchema = z.object({ type: z.literal("object") });

export type Provider = "anthropic" | "openai" | "gemini" | "openai-compatible";

export type Refusal =
  | "wrong-key"
  | "unknown-model"
  | "no-credit"
  | "rate-limit"
  | "overloaded"
  | "too-long";

export interface Asked {
  model: string;
  instructions: string;
  /** All that the user said, apart from the results of tools. */
  prompt: string;
  maxTokens: number;
  /** The names of those on offer. */
  tools: string[];
  /** What each of the model's calls so far gave, in order. */
  results: string[];
  images: number;
}

export interface Called {
  id: string;
  name: string;
  input: unknown;
}

/** A message's content, whatever the provider calls its parts. */
export type Part =
  | { text: string }
  | { call: string }
  | { answers: string; result: string }
  | "image";

/** Throws unless each call is answered once, before the user's next words. */
export function readParts(parts: readonly Part[]): Pick<Asked, "prompt" | "results" | "images"> {
  const read = { texts: [] as string[], results: [] as string[], images: 0 };
  const open: string[] = [];
  for (const part of parts) {
    if (part !== "image" && "call" in part) open.push(part.call);
    else if (part !== "image" && "answers" in part) {
      if (open.shift() !== part.answers) throw new Error(`${part.answers} answers no call.`);
      read.results.push(part.result);
    } else if (open.length > 0) break;
    else if (part === "image") read.images += 1;
    else read.texts.push(part.text);
  }
  if (open.length > 0) throw new Error(`The call ${open[0]} has no result.`);
  return { prompt: read.texts.join("\n"), results: read.results, images: read.images };
}

export interface Said {
  text: string;
  calls: Called[];
  ending: "complete" | "cut-off" | "filtered";
  usage: { input: number; output: number } | null;
}

/** A provider's wire format. */
export interface Dialect {
  provider: Provider;
  path: RegExp;
  keyIn(headers: IncomingHttpHeaders): unknown;
  /** Throws for a request that the provider would not take. */
  read(body: unknown, path: string): Asked;
  write(said: Said, asked: Asked): object;
  refuse(refusal: Refusal, key: string): [status: number, body: object];
}

export function textOf(content: string | readonly { text: string }[]): string {
  return typeof content === "string" ? content : content.map(({ text }) => text).join("");
}
