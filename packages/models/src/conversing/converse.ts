import type { ModelRole } from "@proctor/core";
import type { ModelMessage } from "ai";
import { withoutThoughts } from "../calling/ask.ts";
import type { Line } from "../calling/call-once.ts";
import { callPatiently } from "../calling/call-patiently.ts";
import { destinationFor } from "../calling/check-access.ts";
import { estimateTokens } from "../spending/purse.ts";
import type { ToolCall, ToolOffer, ToolResult } from "./dialogue.ts";

/** Above what any provider counts for 1280 by 800 pixels. */
const IMAGE_TOKENS = 2000;

export interface Opening {
  role: ModelRole;
  instructions: string;
  tools: readonly ToolOffer[];
}

export interface Turn {
  text: string;
  calls: ToolCall[];
  /** It reached the limit on a reply's length, so its last call may be incomplete. */
  isCutOff: boolean;
}

export interface Conversation {
  /** Sends text, or a result for each call of the last turn, and returns the model's turn. */
  next(said: string | readonly ToolResult[]): Promise<Turn>;
}

export function converse(line: Line, { role, instructions, tools }: Opening): Conversation {
  const to = destinationFor(line.settings, role);
  // Such a server often has a model for text alone, and then refuses the whole request.
  const seesImages = to.provider !== "openai-compatible";
  const messages: ModelMessage[] = [];
  let tokens = estimateTokens(JSON.stringify(tools));
  return {
    async next(said) {
      const results = typeof said === "string" ? [] : said;
      const prompt = typeof said === "string" ? said : said.map(({ text }) => text).join("\n");
      const images = seesImages ? results.flatMap(({ image }) => (image ? [image] : [])) : [];
      messages.push(
        results.length > 0
          ? toolMessage(results)
          : { role: "user", content: prompt.toWellFormed() },
      );
      if (images.length > 0) messages.push(imageMessage(images));
      tokens += images.length * IMAGE_TOKENS;

      const dialogue = { messages: withCacheMark(messages), tools, tokens };
      const reply = await callPatiently(line, to, {
        role,
        instructions: instructions.toWellFormed(),
        prompt,
        dialogue,
      });
      const { text, calls, isCutOff } = reply;
      // Providers refuse a conversation that holds an empty turn.
      if (text.trim() !== "" || calls.length > 0) messages.push(...reply.messages);
      const estimate = tokens + estimateTokens(prompt + text + JSON.stringify(calls));
      tokens = Math.max(estimate, (reply.inputTokens ?? 0) + (reply.outputTokens ?? 0));
      return { text: withoutThoughts(text), calls, isCutOff };
    },
  };
}

/** Anthropic caches only up to a mark. Without it, every turn is billed in full for all before it. */
function withCacheMark(messages: readonly ModelMessage[]): ModelMessage[] {
  const providerOptions = { anthropic: { cacheControl: { type: "ephemeral" } } };
  return messages.map((message, at) =>
    at === messages.length - 1 ? { ...message, providerOptions } : message,
  );
}

function toolMessage(results: readonly ToolResult[]): ModelMessage {
  return {
    role: "tool",
    content: results.map(({ call, text, isError }) => ({
      type: "tool-result",
      toolCallId: call.id,
      toolName: call.name,
      output: { type: isError ? "error-text" : "text", value: text.toWellFormed() },
    })),
  };
}

function imageMessage(images: readonly Uint8Array[]): ModelMessage {
  return {
    role: "user",
    content: images.map((data) => ({ type: "file", mediaType: "image/jpeg", data })),
  };
}
