import { z } from "zod";
import { modelChoiceSchema, modelRole } from "./model-choice.ts";

const count = z.int().min(0);

/** US dollars for a million tokens. */
export const modelPriceSchema = z.strictObject({
  input: z.number().min(0),
  output: z.number().min(0),
});

/** The most that one run may spend. */
export const modelBudgetSchema = z.object({
  calls: z.int().min(1),
  /** Sent and received. */
  tokens: z.int().min(1),
  /** Only calls with a known price count toward it. */
  dollars: z.number().positive(),
});

/** One request to a model. A retry is a call of its own. */
export const modelCallSchema = z.object({
  role: modelRole,
  ...modelChoiceSchema.shape,
  /** These two are all the text that the model was sent. In a conversation, `prompt` is its latest part. */
  instructions: z.string(),
  prompt: z.string(),
  /** Empty where none came. */
  reply: z.string(),
  /** `cut-off` at the limit on its length. With `failed`, `problem` says why. */
  ending: z.enum(["complete", "cut-off", "failed"]),
  problem: z.string().optional(),
  inputTokens: count,
  outputTokens: count,
  /** The server gave no figures, so these are Proctor's. */
  isEstimated: z.boolean(),
  /** Null where the model's price is unknown. */
  dollars: z.number().min(0).nullable(),
  seconds: z.number().min(0),
});

export const modelUsageSchema = z.object({
  calls: count,
  inputTokens: count,
  outputTokens: count,
  /** Of the calls that have a price. */
  dollars: z.number().min(0),
  unpricedCalls: count,
  estimatedCalls: count,
});

export type ModelPrice = z.infer<typeof modelPriceSchema>;
export type ModelBudget = z.infer<typeof modelBudgetSchema>;
export type ModelCall = z.infer<typeof modelCallSchema>;
export type ModelUsage = z.infer<typeof modelUsageSchema>;

export const USUAL_MODEL_BUDGET: ModelBudget = { calls: 60, tokens: 500_000, dollars: 2 };

export const NO_MODEL_USAGE: ModelUsage = {
  calls: 0,
  inputTokens: 0,
  outputTokens: 0,
  dollars: 0,
  unpricedCalls: 0,
  estimatedCalls: 0,
};

type Counted = Pick<ModelCall, "inputTokens" | "outputTokens" | "dollars" | "isEstimated">;

/** What these calls spent, on top of `before`. */
export function usageOfCalls(calls: readonly Counted[], before = NO_MODEL_USAGE): ModelUsage {
  return calls
    .map((call) => ({
      calls: 1,
      inputTokens: call.inputTokens,
      outputTokens: call.outputTokens,
      dollars: call.dollars ?? 0,
      unpricedCalls: Number(call.dollars === null),
      estimatedCalls: Number(call.isEstimated),
    }))
    .reduce(addUsage, before);
}

export function addUsage(one: ModelUsage, other: ModelUsage): ModelUsage {
  const sums = modelUsageSchema.keyof().options.map((key) => [key, one[key] + other[key]]);
  return Object.fromEntries(sums) as ModelUsage;
}
