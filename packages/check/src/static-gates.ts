import type { GateName, ProctorConfig } from "@proctor/core";
import type { Change } from "./change/change.ts";
import type { TouchedTest } from "./change/touched-test.ts";
import { FATES } from "./policy/compare/fates.ts";
import { judgePolicy } from "./policy/policy.ts";
import type { Outcomes } from "./report/build-report.ts";
import type { Found } from "./report/outcome.ts";
import { judgeScope } from "./scope/scope.ts";

const OF_ASSERTIONS = new Set(Object.values(FATES).map(({ rule }) => rule));

export interface StaticResult {
  outcomes: Outcomes;
  /** For the gates that run tests. */
  touched: TouchedTest[];
  /** Policy's notes on assertions that no longer demand what they did. */
  altered: Found[];
}

/** Scope and policy, which only read. `config` is the base's. */
export async function runStaticGates(
  change: Change,
  config: ProctorConfig,
  gates: readonly GateName[],
): Promise<StaticResult> {
  const outcomes: Outcomes = {};
  if (gates.includes("scope")) outcomes.scope = judgeScope(change, config);
  if (gates.every((gate) => gate === "scope")) return { outcomes, touched: [], altered: [] };
  const { touched, ...policy } = await judgePolicy(change);
  if (gates.includes("policy")) outcomes.policy = policy;
  const altered = policy.found.filter(({ rule, blocking }) => !blocking && OF_ASSERTIONS.has(rule));
  return { outcomes, touched, altered };
}
