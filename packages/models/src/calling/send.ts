import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogle } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { ProviderName } from "@proctor/core";
import { APICallError, type LanguageModel, type ModelMessage, generateText, jsonSchema } from "ai";
import type { Dialogue, ToolCall } from "../conversing/dialogue.ts";
import type { Destination } from "./check-access.ts";
import { guardedFetch } from "./guarded-fetch.ts";
import { patientFetch } from "./patient-fetch.ts";

interface Connection {
  apiKey: string;
  baseURL: string;
  fetch: typeof fetch;
}

const PROVIDERS: Record<ProviderName, (to: Connection) => (model: string) => LanguageModel> = {
  anthropic: createAnthropic,
  openai: createOpenAI,
  gemini: createGoogle,
  "openai-compatible": (to) => createOpenAICompatible({ ...to, name: "compatible" }),
};

// Its warnings would land among the CLI's JSON lines and the worker's logs.
globalThis.AI_SDK_LOG_WARNINGS = false;

export interface Sending {
  instructions: string;
  prompt: string;
  dialogue: Dialogue | undefined;
  maxOutputTokens: number;
  fetch: typeof fetch | undefined;
  signal: AbortSignal;
}

export interface Reply {
  text: string;
  calls: ToolCall[];
  /** To send back in the next turn, with the signatures that providers put on their reasoning. */
  messages: ModelMessage[];
  isCutOff: boolean;
  /** The provider's safety filter stopped it. */
  isFiltered: boolean;
  inputTokens: number | undefined;
  outputTokens: number | undefined;
}

export interface Mishap {
  /** Absent where no response came. */
  status: number | undefined;
  headers: Record<string, string>;
  message: string;
  body: string;
}

/** One request, never retried here. Only this file loads the SDK. */
export async function send(
  { provider, model, key, baseUrl }: Destination,
  { fetch = patientFetch, signal, prompt, dialogue, ...request }: Sending,
): Promise<{ reply: Reply } | { mishap: Mishap }> {
  try {
    const connection = { apiKey: key, baseURL: baseUrl, fetch: guardedFetch(fetch) };
    const { text, finishReason, usage, toolCalls, response } = await generateText({
      ...request,
      ...(dialogue ? { messages: dialogue.messages, tools: toolsOf(dialogue) } : { prompt }),
      model: PROVIDERS[provider](connection)(model),
      maxRetries: 0,
      abortSignal: signal,
      telemetry: { isEnabled: false },
      // A reply may name a file by its URL, which the SDK would otherwise fetch.
      experimental_download: (files) => Promise.resolve(files.map(() => null)),
      providerOptions: { openai: { store: false } },
    });
    const { inputTokens, outputTokens } = usage;
    const isCutOff = finishReason === "length";
    const isFiltered = finishReason === "content-filter";
    const calls = toolCalls.map((call) => ({
      id: call.toolCallId,
      name: call.toolName,
      input: call.input as unknown,
    }));
    // The SDK answers a malformed call by itself, and the caller answers every call.
    const messages = response.messages.filter(({ role }) => role === "assistant");
    return { reply: { text, calls, messages, isCutOff, isFiltered, inputTokens, outputTokens } };
  } catch (error) {
    const refusal = APICallError.isInstance(error) ? error : undefined;
    return {
      mishap: {
        status: refusal?.statusCode,
        headers: refusal?.responseHeaders ?? {},
        message: error instanceof Error ? error.message : String(error),
        body: refusal?.responseBody ?? "",
      },
    };
  }
}

function toolsOf({ tools }: Dialogue) {
  return Object.fromEntries(
    tools.map(({ name, description, schema }) => [
      name,
      { description, inputSchema: jsonSchema(schema) },
    ]),
  );
}
