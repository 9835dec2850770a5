import { z } from "zod";
import {
  type Dialect,
  type Part,
  type Refusal,
  readParts,
  textOf,
  toolName,
  toolSchema,
} from "./dialect.ts";

const text = z.object({ type: z.literal("text"), text: z.string().min(1) });
const userPart = z.union([
  text,
  z.object({ type: z.literal("image") }).transform((): Part => "image"),
  z
    .object({ type: z.literal("tool_result"), tool_use_id: z.string(), content: z.string() })
    .transform((part): Part => ({ answers: part.tool_use_id, result: part.content })),
]);
const modelPart = z.union([
  text.transform((): Part[] => []),
  z
    .object({ type: z.literal("tool_use"), id: z.string(), input: z.object({}) })
    .transform(({ id }): Part[] => [{ call: id }]),
]);
const message = z.union([
  z.object({ role: z.literal("user"), content: z.array(userPart).min(1) }),
  z.object({ role: z.literal("assistant"), content: z.array(modelPart).min(1) }),
]);
const request = z.strictObject({
  model: z.string(),
  max_tokens: z.int().min(1),
  system: z.array(text).default([]),
  messages: z.array(message).min(1),
  tools: z.array(z.object({ name: toolName, input_schema: toolSchema })).default([]),
  tool_choice: z.object({ type: z.literal("auto") }).optional(),
});

const REFUSALS: Record<Refusal, [number, string, string]> = {
  "wrong-key": [401, "authentication_error", "invalid x-api-key"],
  "unknown-model": [404, "not_found_error", "model: not found"],
  "no-credit": [400, "invalid_request_error", "Your credit balance is too low."],
  "rate-limit": [429, "rate_limit_error", "This request would exceed your rate limit."],
  overloaded: [529, "overloaded_error", "Overloaded"],
  "too-long": [400, "invalid_request_error", "prompt is too long: 200251 tokens > 200000 maximum"],
};

const ENDINGS = { complete: "end_turn", "cut-off": "max_tokens", filtered: "refusal" };

export const anthropic: Dialect = {
  provider: "anthropic",
  path: /^\/v1\/messages$/,
  keyIn: (headers) => headers["x-api-key"],
  read(body) {
    const { model, max_tokens: maxTokens, system, messages, tools } = request.parse(body);
    return {
      model,
      maxTokens,
      instructions: textOf(system),
      tools: tools.map(({ name }) => name),
      ...readParts(messages.flatMap(({ content }) => content.flat())),
    };
  },
  write: ({ text, calls, ending, usage }, { model }) => ({
    id: "msg_1",
    type: "message",
    role: "assistant",
    model,
    content: [{ type: "text", text }, ...calls.map((call) => ({ type: "tool_use", ...call }))],
    stop_reason: calls.length > 0 && ending === "complete" ? "tool_use" : ENDINGS[ending],
    usage: { input_tokens: usage?.input ?? 0, output_tokens: usage?.output ?? 0 },
  }),
  refuse(refusal) {
    const [status, type, message] = REFUSALS[refusal];
    return [status, { type: "error", error: { type, message } }];
  },
};
