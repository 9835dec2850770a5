import { MODEL_CHOICE_HINT, readModelChoice, type ModelChoice } from "@proctor/core";
import { InvalidInputError } from "../access/errors.ts";
import { amount, count } from "../settings/typed-numbers.ts";
import { USUAL_POLICY, type ModelPolicy } from "./model-policy.ts";

type Field = keyof ModelPolicy["models"] | "attempts" | "tokens" | "dollars";

/** As a form sends it. What is blank takes its default. */
export type TypedModelPolicy = Partial<Record<Field | "inputPrice" | "outputPrice", string>>;

export function parseModelPolicy(typed: TypedModelPolicy): ModelPolicy {
  const input = amount(typed.inputPrice, "The price of input", [0, 10_000]);
  const output = amount(typed.outputPrice, "The price of output", [0, 10_000]);
  if ((input === undefined) !== (output === undefined))
    throw new InvalidInputError("Give the price of both input and output, or of neither.");
  return {
    models: {
      default: model(typed.default),
      spec: model(typed.spec),
      tests: model(typed.tests),
      coder: model(typed.coder),
      room: model(typed.room),
      operator: model(typed.operator),
    },
    attempts: count(typed.attempts, "Attempts", [1, 50]) ?? USUAL_POLICY.attempts,
    tokens: count(typed.tokens, "Tokens", [1000, 20_000_000]) ?? USUAL_POLICY.tokens,
    dollars: amount(typed.dollars, "Dollars", [0.01, 1000]) ?? USUAL_POLICY.dollars,
    price: input === undefined || output === undefined ? null : { input, output },
  };
}

function model(typed = ""): ModelChoice | null {
  if (typed.trim() === "") return null;
  const choice = readModelChoice(typed);
  if (choice) return choice;
  throw new InvalidInputError(`${typed.trim().slice(0, 100)} is no model. ${MODEL_CHOICE_HINT}`);
}
