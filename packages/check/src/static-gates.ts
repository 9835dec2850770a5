import type { GateName, ProctorConfig } from "@proctor/core";
import type { Change } from "./change/change.ts";
import { type PolicyReading, judgePolicy } from "./policy/policy.ts";
import type { Outcomes } from "./report/build-report.ts";
import { judgeScope } from "./scope/scope.ts";

export interface StaticResult extends PolicyReading {
  outcomes: Outcomes;
}

/** Scope and policy, which only read. `config` is the base's. */
export async function runStaticGates(
  change: Change,
  config: ProctorConfig,
  gates: readonly GateName[],
): Promise<StaticResult> {
  const outcomes: Outcomes = {};
  if (gates.includes("scope")) outcomes.scope = await judgeScope(change, config);
  if (gates.every((gate) => gate === "scope"))
    return { outcomes, touched: [], neighbours: [], altered: [] };
  const { summary, found, missing, ...reading } = await judgePolicy(change);
  if (gates.includes("policy")) outcomes.policy = { summary, found, missing };
  return { outcomes, ...reading };
}
