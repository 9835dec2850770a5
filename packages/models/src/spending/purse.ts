import {
  type ModelBudget,
  type ModelCall,
  type ModelPrice,
  type ModelUsage,
  RunFailure,
  dollarsText,
  usageOfCalls,
  usageText,
} from "@proctor/core";
import { costOf } from "./prices.ts";

/** A reply with less room than this would only be cut off. */
const LEAST_REPLY_TOKENS = 256;

export type Charge = Pick<ModelCall, "inputTokens" | "outputTokens" | "dollars" | "isEstimated">;

/** Three bytes a token, where prose has about four, so that it errs toward too many. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 3);
}

export function chargeFor(tokens: Omit<Charge, "dollars">, price: ModelPrice | undefined): Charge {
  const { inputTokens, outputTokens } = tokens;
  if (inputTokens + outputTokens === 0) return { ...tokens, dollars: 0 };
  return { ...tokens, dollars: price ? costOf(price, inputTokens, outputTokens) : null };
}

/** Keeps a budget. A call under way holds the most that it can cost, so calls at once cannot overspend. */
export class Purse {
  readonly #budget: ModelBudget;
  readonly #held = new Set<Charge>();
  readonly #whole: Purse | undefined;
  #spent: ModelUsage;

  /** With `whole`, it is a share of that purse, and every call counts against both. */
  constructor(budget: ModelBudget, spent: ModelUsage, whole?: Purse) {
    this.#whole = whole;
    this.#budget = budget;
    this.#spent = spent;
  }

  get spent(): ModelUsage {
    return this.#spent;
  }

  get left(): ModelBudget {
    const { calls, inputTokens, outputTokens, dollars } = this.#spent;
    return {
      calls: this.#budget.calls - calls,
      tokens: this.#budget.tokens - inputTokens - outputTokens,
      dollars: this.#budget.dollars - dollars,
    };
  }

  /** Sets aside a prompt and as much of the wanted reply as is left, or throws `model-budget`. */
  hold(inputTokens: number, wanted: number, price: ModelPrice | undefined): Charge {
    const outputTokens = this.#room(inputTokens, wanted, price);
    const charge = chargeFor({ inputTokens, outputTokens, isEstimated: true }, price);
    const held = this.#whole?.hold(inputTokens, outputTokens, price) ?? charge;
    this.#held.add(held);
    return held;
  }

  settle(held: Charge, charge: Charge): void {
    this.#whole?.settle(held, charge);
    this.#held.delete(held);
    this.#spent = usageOfCalls([charge], this.#spent);
  }

  #room(inputTokens: number, wanted: number, price: ModelPrice | undefined): number {
    const { calls, tokens, dollars } = this.#budget;
    const used = usageOfCalls([...this.#held], this.#spent);
    const least = Math.min(wanted, LEAST_REPLY_TOKENS);
    if (used.calls >= calls) throw this.#refusal("calls", `${calls} calls`);

    const byTokens = tokens - used.inputTokens - used.outputTokens - inputTokens;
    if (byTokens < least) throw this.#refusal("tokens", `${tokens.toLocaleString("en-US")} tokens`);

    const byDollars = price ? affordable(dollars - used.dollars, inputTokens, price) : Infinity;
    if (byDollars < least) throw this.#refusal("dollars", dollarsText(dollars));

    return Math.min(wanted, byTokens, byDollars);
  }

  #refusal(limit: keyof ModelBudget, amount: string): RunFailure {
    return new RunFailure({
      kind: "model-budget",
      message: `The budget of ${amount} has no room for another call to a model.`,
      details: [`Spent: ${usageText(this.#spent)}`],
      advice: `To go on, allow more ${limit} in the budget.`,
    });
  }
}

function affordable(dollars: number, inputTokens: number, price: ModelPrice): number {
  const left = dollars - costOf(price, inputTokens, 0);
  if (left < 0) return 0;
  return price.output === 0 ? Infinity : Math.floor((left * 1_000_000) / price.output);
}
