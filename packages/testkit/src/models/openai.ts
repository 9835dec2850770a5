import { z } from "zod";
import {
  type Called,
  type Dialect,
  type Part,
  type Refusal,
  readParts,
  textOf,
  toolName,
  toolSchema,
} from "./dialect.ts";

const words = z.union([z.string(), z.array(z.object({ text: z.string() }))]);
const system = z.object({ role: z.enum(["system", "developer"]), content: words });
const user = z
  .object({ role: z.literal("user"), content: words })
  .transform(({ content }): Part[] => [{ text: textOf(content) }]);
const offer = z.object({ name: toolName, parameters: toolSchema });

const item = z.union([
  user,
  z
    .object({
      role: z.literal("user"),
      content: z.array(z.object({ type: z.literal("input_image") })),
    })
    .transform(({ content }): Part[] => content.map(() => "image")),
  z.object({ role: z.literal("assistant") }).transform((): Part[] => []),
  z
    .object({ type: z.literal("function_call"), call_id: z.string() })
    .transform((call): Part[] => [{ call: call.call_id }]),
  z
    .object({ type: z.literal("function_call_output"), call_id: z.string(), output: z.string() })
    .transform((result): Part[] => [{ answers: result.call_id, result: result.output }]),
]);
const responsesRequest = z.strictObject({
  model: z.string(),
  input: z.array(z.union([system, item])),
  max_output_tokens: z.int().min(16),
  store: z.boolean().optional(),
  include: z.array(z.string()).optional(),
  tools: z.array(offer).default([]),
  tool_choice: z.literal("auto").optional(),
});

const chatMessage = z.union([
  user,
  z
    .object({
      role: z.literal("assistant"),
      tool_calls: z.array(z.object({ id: z.string() })).default([]),
    })
    .transform((message): Part[] => message.tool_calls.map(({ id }) => ({ call: id }))),
  z
    .object({ role: z.literal("tool"), tool_call_id: z.string(), content: z.string() })
    .transform((result): Part[] => [{ answers: result.tool_call_id, result: result.content }]),
]);
const chatRequest = z.strictObject({
  model: z.string(),
  messages: z.array(z.union([system, chatMessage])),
  max_tokens: z.int().min(1),
  tools: z.array(z.object({ function: offer })).default([]),
  tool_choice: z.literal("auto").optional(),
});

const REFUSALS: Record<Refusal, [number, string, string]> = {
  "wrong-key": [401, "invalid_api_key", "Incorrect API key provided: KEY."],
  "unknown-model": [404, "model_not_found", "The model does not exist."],
  "no-credit": [429, "insufficient_quota", "You exceeded your current quota."],
  "rate-limit": [429, "rate_limit_exceeded", "Rate limit reached."],
  overloaded: [503, "server_is_overloaded", "The engine is currently overloaded."],
  "too-long": [400, "context_length_exceeded", "Your input exceeds the context window."],
};

const shared: Pick<Dialect, "keyIn" | "refuse"> = {
  keyIn: ({ authorization }) => authorization?.replace(/^Bearer /, ""),
  refuse(refusal, key) {
    const [status, code, message] = REFUSALS[refusal];
    const error = { message: message.replace("KEY", () => key), type: code, param: null, code };
    return [status, { error }];
  },
};

function textsOf(all: (z.infer<typeof system> | Part[])[]) {
  const instructions = all.flatMap((each) => (Array.isArray(each) ? [] : textOf(each.content)));
  const parts = all.flatMap((each) => (Array.isArray(each) ? each : []));
  return { instructions: instructions.join("\n"), ...readParts(parts) };
}

/** Text is sent as it is, so that a script can give arguments that are no JSON. */
function argumentsOf({ input }: Called): string {
  return typeof input === "string" ? input : JSON.stringify(input);
}

export const openAi: Dialect = {
  ...shared,
  provider: "openai",
  path: /^\/v1\/responses$/,
  read(body) {
    const { model, input, max_output_tokens: maxTokens, tools } = responsesRequest.parse(body);
    return { model, maxTokens, tools: tools.map(({ name }) => name), ...textsOf(input) };
  },
  write: ({ text, calls, ending, usage }, { model }) => ({
    id: "resp_1",
    object: "response",
    created_at: 1_790_000_000,
    model,
    status: ending === "complete" ? "completed" : "incomplete",
    incomplete_details:
      ending === "complete"
        ? null
        : { reason: ending === "cut-off" ? "max_output_tokens" : "content_filter" },
    output: [
      {
        id: "msg_1",
        type: "message",
        role: "assistant",
        content: [{ type: "output_text", text, annotations: [] }],
      },
      ...calls.map((call) => ({
        id: `fc_${call.id}`,
        type: "function_call",
        call_id: call.id,
        name: call.name,
        arguments: argumentsOf(call),
      })),
    ],
    ...(usage && { usage: { input_tokens: usage.input, output_tokens: usage.output } }),
  }),
};

const CHAT_ENDINGS = { complete: "stop", "cut-off": "length", filtered: "content_filter" };

export const openAiCompatible: Dialect = {
  ...shared,
  provider: "openai-compatible",
  path: /^\/v1\/chat\/completions$/,
  read(body) {
    const { model, max_tokens: maxTokens, messages, tools } = chatRequest.parse(body);
    return {
      model,
      maxTokens,
      tools: tools.map((tool) => tool.function.name),
      ...textsOf(messages),
    };
  },
  write: ({ text, calls, ending, usage }, { model }) => ({
    id: "chatcmpl-1",
    object: "chat.completion",
    model,
    choices: [
      {
        index: 0,
        message: {
          role: "assistant",
          content: text,
          ...(calls.length > 0 && {
            tool_calls: calls.map((call) => ({
              id: call.id,
              type: "function",
              function: { name: call.name, arguments: argumentsOf(call) },
            })),
          }),
        },
        finish_reason:
          calls.length > 0 && ending === "complete" ? "tool_calls" : CHAT_ENDINGS[ending],
      },
    ],
    ...(usage && { usage: { prompt_tokens: usage.input, completion_tokens: usage.output } }),
  }),
};
