import { describe, expect, test } from "vitest";
import { breaches, longest, nullable, oneOf, optional, wholeFrom } from "../fixtures/schemas.ts";
import { dollarsText, usageText } from "../wording/spending-text.ts";
import { PROVIDER_TITLES, modelChoiceText, providerName, readModelChoice } from "./model-choice.ts";
import {
  NO_MODEL_USAGE,
  USUAL_MODEL_BUDGET,
  modelBudgetSchema,
  modelCallSchema,
  modelPriceSchema,
  usageOfCalls,
} from "./spending.ts";

describe("the choice of a model", () => {
  test.each([
    [" Anthropic / Claude-X ", "anthropic/claude-x"],
    [" Claude-X ", "anthropic/claude-x"],
    ["GPT-9", "openai/gpt-9"],
    ["o3", "openai/o3"],
    ["gemini-9", "gemini/gemini-9"],
    ["google/gemini-9", "gemini/gemini-9"],
    ["openai-compatible/Org/Big:7b", "openai-compatible/Org/Big:7b"],
  ])("%j is %s", (typed, text) => expect(modelChoiceText(readModelChoice(typed))).toBe(text));

  test.each(["anthropic", "openai", "gemini"])(
    "%s alone stands for a model of its own",
    (provider) => {
      const { model } = readModelChoice(provider);
      expect(readModelChoice(model)).toEqual({ provider, model });
    },
  );

  test.each([
    "",
    "llama",
    "opus",
    "my-claude-x",
    "my-gpt-9",
    "my-gemini-9",
    "openai-compatible",
    "openai/a/../b",
    "openai/a?b",
    "openai/-a",
  ])("%j is none", (typed) => expect(readModelChoice(typed)).toBeUndefined());

  test.each(providerName.options)("%s has a title that names it", (name) => {
    expect(PROVIDER_TITLES[name].toLowerCase()).toContain(name);
  });
});

describe("spending", () => {
  const call = {
    role: "coder",
    provider: "openai",
    model: "m",
    instructions: "i",
    prompt: "p",
    reply: "r",
    ending: "failed",
    problem: "p",
    inputTokens: 1000,
    outputTokens: 200,
    isEstimated: false,
    dollars: 0.25,
    seconds: 1,
  };
  const unpriced = { ...call, dollars: null };

  test("calls add up, on top of what was spent before", () => {
    expect(usageOfCalls([unpriced, { ...call, isEstimated: true }], usageOfCalls([call]))).toEqual({
      calls: 3,
      inputTokens: 3000,
      outputTokens: 600,
      dollars: 0.5,
      unpricedCalls: 1,
      estimatedCalls: 1,
    });
    expect(usageOfCalls([])).toEqual(NO_MODEL_USAGE);
  });

  test.each([
    [0, "$0.00"],
    [0.00009, "under $0.0001"],
    [0.0001, "$0.0001"],
    [0.031, "$0.0310"],
    [0.1, "$0.10"],
    [12, "$12.00"],
  ])("%d dollars read %s", (dollars, text) => expect(dollarsText(dollars)).toBe(text));

  test.each([
    [[], "0 calls, 0 tokens, $0.00"],
    [[call], "1 call, 1,200 tokens, $0.25"],
    [[{ ...call, isEstimated: true }], "1 call, about 1,200 tokens, about $0.25"],
    [[unpriced], "1 call, 1,200 tokens, cost unknown (the model has no price)"],
    [[call, unpriced], "2 calls, 2,400 tokens, $0.25 and 1 call of unknown price"],
  ])("an estimate says so, and a call with no price is never free (%#)", (calls, text) => {
    expect(usageText(usageOfCalls(calls))).toBe(text);
  });

  test("a call is read whole, and none of its figures is negative", () => {
    expect(modelCallSchema.parse(call)).toEqual(call);
    expect(
      breaches(modelCallSchema, call, [
        oneOf("role", "spec tests coder room operator"),
        oneOf("ending", "complete cut-off failed"),
        longest("model", 200),
        optional("problem"),
        nullable("dollars"),
        wholeFrom("inputTokens", 0),
        ["dollars", [0], [-0.1]],
        ["seconds", [0], [-0.1]],
      ]),
    ).toEqual([]);
  });

  test("a price may be nothing, and a budget may not", () => {
    expect(
      breaches(modelPriceSchema, { input: 1, output: 1 }, [
        ["input", [0], [-0.1]],
        ["output", [0], [-0.1]],
        ["cached", [], [1]],
      ]),
    ).toEqual([]);
    expect(
      breaches(modelBudgetSchema, USUAL_MODEL_BUDGET, [
        wholeFrom("calls", 1),
        wholeFrom("tokens", 1),
        ["dollars", [0.01], [0]],
      ]),
    ).toEqual([]);
  });
});
