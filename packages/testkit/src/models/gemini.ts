import { z } from "zod";
import { type Dialect, type Part, type Refusal, readParts, textOf, toolName } from "./dialect.ts";

const PATH = /^\/v1beta\/models\/([^/]+):generateContent$/;
/** Gemini refuses a call that comes back without the signature that it put on it. */
const SIGNATURE = "c2lnbmVk";

const parts = z.array(z.object({ text: z.string() }));
const userPart = z.union([
  parts.element,
  z.object({ inlineData: z.object({ data: z.base64() }) }).transform((): Part => "image"),
  z
    .object({
      functionResponse: z.object({ name: toolName, response: z.record(z.string(), z.unknown()) }),
    })
    .transform(({ functionResponse: { name, response } }): Part => ({
      answers: name,
      result: String(response.content ?? response.error),
    })),
]);
const modelPart = z.union([
  parts.element.transform((): Part[] => []),
  z
    .object({
      functionCall: z.object({ name: z.string() }),
      thoughtSignature: z.literal(SIGNATURE),
    })
    .transform(({ functionCall }): Part[] => [{ call: functionCall.name }]),
]);
const content = z.union([
  z.object({ role: z.literal("user"), parts: z.array(userPart).min(1) }),
  z.object({ role: z.literal("model"), parts: z.array(modelPart).min(1) }),
]);
const request = z.strictObject({
  generationConfig: z.object({ maxOutputTokens: z.int().min(1) }),
  systemInstruction: z.object({ parts }).default({ parts: [] }),
  contents: z.array(content).min(1),
  tools: z
    .array(z.object({ functionDeclarations: z.array(z.object({ name: toolName })) }))
    .default([]),
  toolConfig: z.object({}).optional(),
});

const REFUSALS: Record<Refusal, [number, string, string]> = {
  "wrong-key": [400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key."],
  "unknown-model": [404, "NOT_FOUND", "The model is not found for API version v1beta."],
  "no-credit": [429, "RESOURCE_EXHAUSTED", "Your prepayment credits are depleted."],
  "rate-limit": [429, "RESOURCE_EXHAUSTED", "You exceeded your current quota."],
  overloaded: [503, "UNAVAILABLE", "The model is overloaded."],
  "too-long": [
    400,
    "INVALID_ARGUMENT",
    "The input token count exceeds the maximum number of tokens allowed (1048576).",
  ],
};

const ENDINGS = { complete: "STOP", "cut-off": "MAX_TOKENS", filtered: "SAFETY" };

export const gemini: Dialect = {
  provider: "gemini",
  path: PATH,
  keyIn: (headers) => headers["x-goog-api-key"],
  read(body, path) {
    const { generationConfig, systemInstruction, contents, tools } = request.parse(body);
    return {
      model: PATH.exec(path)?.[1] ?? "",
      maxTokens: generationConfig.maxOutputTokens,
      instructions: textOf(systemInstruction.parts),
      tools: tools.flatMap((tool) => tool.functionDeclarations.map(({ name }) => name)),
      ...readParts(contents.flatMap((each) => each.parts.flat())),
    };
  },
  write: ({ text, calls, ending, usage }) => ({
    candidates: [
      {
        content: {
          role: "model",
          parts: [
            { text },
            ...calls.map(({ name, input }) => ({
              functionCall: { name, args: input },
              thoughtSignature: SIGNATURE,
            })),
          ],
        },
        finishReason: ENDINGS[ending],
      },
    ],
    ...(usage && {
      usageMetadata: { promptTokenCount: usage.input, candidatesTokenCount: usage.output },
    }),
  }),
  refuse(refusal) {
    const [code, status, message] = REFUSALS[refusal];
    return [code, { error: { code, message, status } }];
  },
};
