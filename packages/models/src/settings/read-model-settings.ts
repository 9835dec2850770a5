import {
  MODEL_CHOICE_HINT,
  type ModelBudget,
  type ModelChoice,
  type ModelRole,
  type ModelsConfig,
  type ProviderName,
  RunFailure,
  USUAL_MODEL_BUDGET,
  badUsage,
  modelChoiceText,
  providerName,
  readModelChoice,
} from "@proctor/core";
import { priceOf } from "../spending/prices.ts";
import type { ModelAccess, ModelSettings } from "./model-settings.ts";

type Environment = Readonly<Record<string, string | undefined>>;

const VARIABLES: Record<ProviderName, { keys: [string, ...string[]]; baseUrl: string }> = {
  anthropic: { keys: ["ANTHROPIC_API_KEY"], baseUrl: "ANTHROPIC_BASE_URL" },
  openai: { keys: ["OPENAI_API_KEY"], baseUrl: "OPENAI_BASE_URL" },
  gemini: {
    keys: ["GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"],
    baseUrl: "GOOGLE_GEMINI_BASE_URL",
  },
  "openai-compatible": {
    keys: ["OPENAI_COMPATIBLE_API_KEY"],
    baseUrl: "OPENAI_COMPATIBLE_BASE_URL",
  },
};

/**
 * The CLI's settings for these roles. Keys and addresses come from the environment alone. Throws
 * `no-model` where a role has no model, or its model no key.
 */
export function readModelSettings(
  roles: readonly ModelRole[],
  config: ModelsConfig,
  env: Environment,
  /** From flags, which come before `proctor.yaml`. */
  limits: { [Limit in keyof ModelBudget]?: number | undefined } = {},
  usual: ModelBudget = USUAL_MODEL_BUDGET,
): ModelSettings {
  const chosen = roles.map((role) => [role, accessTo(choose(role, config, env), env)] as const);
  const limit = (name: keyof ModelBudget) => limits[name] ?? config.budget?.[name];
  const unpriced = chosen.find(([, access]) => !priceOf(access, config.prices))?.[1];
  if (unpriced && limit("dollars") !== undefined) throw cannotCountDollars(unpriced);
  return {
    roles: Object.fromEntries(chosen),
    budget: {
      calls: limit("calls") ?? usual.calls,
      tokens: limit("tokens") ?? usual.tokens,
      dollars: limit("dollars") ?? usual.dollars,
    },
    prices: config.prices,
    timeoutSeconds: config.timeout,
    replyTokens: config.replyTokens,
  };
}

function choose(role: ModelRole, config: ModelsConfig, env: Environment): ModelChoice {
  const variable = firstSet([`PROCTOR_MODEL_${role.toUpperCase()}`, "PROCTOR_MODEL"], env);
  if (variable) {
    const choice = readModelChoice(env[variable] ?? "");
    if (choice) return choice;
    throw badUsage(`${variable} does not name a model.`, MODEL_CHOICE_HINT);
  }
  const byKey = providerName.options.find((each) => firstSet(VARIABLES[each].keys, env));
  const choice = config[role] ?? config.default ?? readModelChoice(byKey ?? "");
  if (choice) return choice;
  throw new RunFailure({
    kind: "no-model",
    message: "No model is set up.",
    advice:
      "Set ANTHROPIC_API_KEY, OPENAI_API_KEY or GEMINI_API_KEY. For another server, set OPENAI_COMPATIBLE_BASE_URL and PROCTOR_MODEL=openai-compatible/NAME.",
  });
}

function accessTo(choice: ModelChoice, env: Environment): ModelAccess {
  const { keys, baseUrl } = VARIABLES[choice.provider];
  const needed = choice.provider === "openai-compatible" ? [baseUrl] : keys;
  if (!firstSet(needed, env)) {
    throw new RunFailure({
      kind: "no-model",
      message: `${modelChoiceText(choice)} needs ${needed[0]}, which is not set.`,
      advice: "Set it, or choose another model with PROCTOR_MODEL.",
    });
  }
  const keySource = firstSet(keys, env) ?? keys[0];
  const value = (name: string) => env[name]?.trim() || undefined;
  return { ...choice, key: value(keySource), baseUrl: value(baseUrl), keySource };
}

function firstSet(names: readonly string[], env: Environment): string | undefined {
  return names.find((name) => env[name]?.trim());
}

function cannotCountDollars({ model }: ModelChoice): RunFailure {
  return new RunFailure({
    kind: "bad-config",
    message: `A budget in dollars cannot be kept, since the price of ${model} is unknown.`,
    advice: `Give it in proctor.yaml, in dollars for a million tokens: models: { prices: { "${model}": { input: 1, output: 5 } } }`,
  });
}
