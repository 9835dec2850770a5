import { MODEL_CHOICE_HINT, readModelChoice, type ModelChoice } from "@proctor/core";
import { InvalidInputError } from "../access/errors.ts";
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

type Range = [least: number, most: number];

/** A comma counts only between thousands, since `2,50` could be meant as 2.5. */
function amount(typed = "", name: string, [least, most]: Range): number | undefined {
  const text = typed.trim().replace(/^\$ ?/, "");
  if (text === "") return undefined;
  const isNumber = /^([1-9]\d{0,2}([, _]\d{3})+|\d*)(\.\d+)?$/.test(text);
  const value = Number(text.replace(/[, _]/g, ""));
  if (isNumber && value >= least && value <= most) return value;
  const range = [least, most].map((each) => each.toLocaleString("en")).join(" to ");
  throw new InvalidInputError(`${name} must be a number from ${range}.`);
}

function count(typed: string | undefined, name: string, range: Range): number | undefined {
  const value = amount(typed, name, range);
  if (value === undefined || Number.isInteger(value)) return value;
  throw new InvalidInputError(`${name} must be a whole number.`);
}
