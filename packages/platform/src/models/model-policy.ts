import {
  USUAL_MODEL_BUDGET,
  providerName,
  readModelChoice,
  type ModelChoice,
  type ModelPrice,
  type ModelRole,
  type ProviderName,
  type RepairBudgets,
} from "@proctor/core";
import type { Transaction } from "@proctor/db";

/** Which models an organization's runs use, and the most that one of them may spend. */
export interface ModelPolicy {
  models: Record<ModelRole | "default", ModelChoice | null>;
  attempts: number;
  tokens: number;
  dollars: number;
  /** For models that Proctor has no price for. */
  price: ModelPrice | null;
}

export const USUAL_POLICY: ModelPolicy = {
  models: { default: null, spec: null, tests: null, coder: null, room: null, operator: null },
  attempts: 10,
  tokens: USUAL_MODEL_BUDGET.tokens,
  dollars: USUAL_MODEL_BUDGET.dollars,
  price: null,
};

export async function readPolicy(tx: Transaction, organizationId: string): Promise<ModelPolicy> {
  const row = await tx.modelPolicy.findUnique({ where: { organizationId } });
  const saved = row?.policy as Partial<ModelPolicy> | undefined;
  // One that was saved before a role existed has no line for it.
  return { ...USUAL_POLICY, ...saved, models: { ...USUAL_POLICY.models, ...saved?.models } };
}

/** A role's model, or as a sentence why it has none. `keyed` are the providers that have a key. */
export function chooseModel(
  { models }: ModelPolicy,
  keyed: readonly string[],
  role: ModelRole,
): ModelChoice | string {
  if (keyed.length === 0) return "The organization has no key for a model.";
  const first: ProviderName | undefined = providerName.options.find((it) => keyed.includes(it));
  const choice = models[role] ?? models.default ?? readModelChoice(first ?? "");
  if (!choice) return "No model of the OpenAI-compatible server has been chosen.";
  if (keyed.includes(choice.provider)) return choice;
  return `The model ${choice.model} is chosen, but the organization has no key for ${choice.provider}.`;
}

export type ChosenModels = Record<ModelRole, ModelChoice | string>;

export async function readChosenModels(
  tx: Transaction,
  organizationId: string,
): Promise<{ policy: ModelPolicy; chosen: ChosenModels }> {
  const policy = await readPolicy(tx, organizationId);
  const keys = await tx.modelKey.findMany({
    where: { organizationId },
    select: { provider: true },
  });
  const keyed = keys.map(({ provider }) => provider);
  const of = (role: ModelRole) => chooseModel(policy, keyed, role);
  return {
    policy,
    chosen: {
      spec: of("spec"),
      tests: of("tests"),
      coder: of("coder"),
      room: of("room"),
      operator: of("operator"),
    },
  };
}

/** Calls are no setting: their limit only ends a run that spends nothing, and grows with the attempts. */
export function budgetsOf({ attempts, tokens, dollars }: ModelPolicy): RepairBudgets {
  return { attempts, tokens, dollars, calls: USUAL_MODEL_BUDGET.calls + 4 * attempts };
}
