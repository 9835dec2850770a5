import { z } from "zod";

export const providerName = z.enum(["anthropic", "openai", "gemini", "openai-compatible"]);

/** Who asks: the spec agent, the test agent, the coder, a room's agent or its operator. */
export const modelRole = z.enum(["spec", "tests", "coder", "room", "operator"]);

/** It may become part of a URL's path, so it cannot climb out of one or start a query. */
export const modelName = z
  .string()
  .max(200)
  .regex(/^(?!.*\.\.)[\w./@][\w./:@+=-]*$/, "Expected a model's name, such as claude-sonnet-5-5");

export const modelChoiceSchema = z.object({ provider: providerName, model: modelName });

export type ProviderName = z.infer<typeof providerName>;
export type ModelRole = z.infer<typeof modelRole>;
export type ModelChoice = z.infer<typeof modelChoiceSchema>;

export const PROVIDER_TITLES: Record<ProviderName, string> = {
  anthropic: "Anthropic",
  openai: "OpenAI",
  gemini: "Gemini",
  "openai-compatible": "An OpenAI-compatible server",
};

/** What a provider's key is used with where no model is named. */
export const USUAL_MODELS: Partial<Record<ProviderName, string>> = {
  anthropic: "claude-sonnet-5-5",
  openai: "gpt-6.1-sol",
  gemini: "gemini-3.5-flash",
};

const BY_MODEL_NAME: [RegExp, ProviderName][] = [
  [/^claude-/i, "anthropic"],
  [/^(gpt-|o\d)/i, "openai"],
  [/^gemini-/i, "gemini"],
];

/** `provider/model`, or either alone where it implies the other. */
export function readModelChoice(typed: string): ModelChoice | undefined {
  const [first = "", ...rest] = typed.split("/").map((part) => part.trim());
  const named = providerName.safeParse(first.toLowerCase().replace(/^google$/, "gemini")).data;
  const provider = named ?? BY_MODEL_NAME.find(([start]) => start.test(first))?.[1];
  const given = named ? rest.join("/") || USUAL_MODELS[named] : typed.trim();
  const model = provider === "openai-compatible" ? given : given?.toLowerCase();
  return modelChoiceSchema.safeParse({ provider, model }).data;
}

export function modelChoiceText({ provider, model }: ModelChoice): string {
  return `${provider}/${model}`;
}

export const MODEL_CHOICE_HINT = `Expected PROVIDER/MODEL, such as anthropic/claude-sonnet-5-5. The providers are ${providerName.options.join(", ")}.`;
