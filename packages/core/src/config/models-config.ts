import { z } from "zod";
import { MODEL_CHOICE_HINT, readModelChoice } from "../models/model-choice.ts";
import { modelBudgetSchema, modelPriceSchema } from "../models/spending.ts";

const choice = (description: string) =>
  z
    .string(MODEL_CHOICE_HINT)
    .refine((typed) => readModelChoice(typed) !== undefined, MODEL_CHOICE_HINT)
    .transform(readModelChoice)
    .nullish()
    .describe(description);

const DOLLARS_HINT = "Expected dollars, such as 2.50";

export const dollars = z
  .union([z.number(), z.string().regex(/^\s*(?:\$\s*)?[\d.]+\s*$/, DOLLARS_HINT)], DOLLARS_HINT)
  .transform((value) => Number(String(value).replace("$", "")))
  .pipe(modelBudgetSchema.shape.dollars);

/** It has no key and no address: a repository must not choose where its user's key is sent. */
export const modelsConfig = z.strictObject({
  default: choice("PROVIDER/MODEL for every role that names none."),
  spec: choice("The model that drafts requirements and answers."),
  tests: choice("The model that writes tests."),
  coder: choice("The model that repairs code."),
  room: choice("The model that plays the newcomer in a room."),
  operator: choice("The model that stages and judges a room."),
  budget: z
    .strictObject({ ...modelBudgetSchema.shape, dollars })
    .partial()
    .nullish()
    .describe("The most calls, tokens and US dollars that one run may spend."),
  prices: z
    .record(z.string(), modelPriceSchema)
    .nullish()
    .describe("By a model's name, US dollars for a million tokens of input and of output."),
  timeout: z.number().positive().max(3600).optional().describe("Seconds that one call may take."),
  replyTokens: z.int().min(256).optional().describe("The most tokens in one reply."),
});

export type ModelsConfig = z.infer<typeof modelsConfig>;
