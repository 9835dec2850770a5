import { gateName, worstVerdict, type CheckFinding, type GateName } from "@proctor/core";
import type { CheckResult } from "../gates/check-result.ts";

interface Ids {
  runId: string;
  healId: string;
}

/** The lowest role that may call each operation, and its arguments after the viewer. */
export const ON_A_CHECK = {
  getCheck: ["reader", (ids) => [ids.runId]],
  acceptFinding: ["admin", ({ runId }) => [{ runId, findingId: "skip", reason: "Agreed" }]],
  withdrawAcceptance: ["admin", ({ runId }) => [{ runId, findingId: "skip" }]],
  getHealOffer: ["writer", (ids) => [ids.runId]],
  startHeal: ["writer", (ids) => [ids.runId]],
  getHeal: ["writer", (ids) => [ids.healId]],
} satisfies Record<string, [string, (ids: Ids) => unknown[]]>;

export function weakening(id: string, more: Partial<CheckFinding> = {}): CheckFinding {
  const place = { file: "test_shop.py", line: 3 };
  const text = { message: `It has a ${id}.`, advice: "Take it out." };
  return { id, gate: "policy", rule: "test-skipped", ...place, ...text, blocking: true, ...more };
}

/** What a worker gives for a check with these findings, and with these gates unfinished. */
export function checked(
  findings: CheckFinding[],
  unfinished: GateName[] = [],
): { check: CheckResult } {
  const gates = gateName.options.map((name) => {
    const missing = unfinished.includes(name) ? ["It did not run."] : [];
    const fails = findings.some(({ gate, blocking }) => gate === name && blocking);
    const verdict = worstVerdict([
      fails ? "failed" : "passed",
      missing[0] ? "incomplete" : "passed",
    ]);
    return { name, verdict, summary: "", missing };
  });
  const verdict = worstVerdict(gates.map((gate) => gate.verdict));
  return { check: { report: { verdict, base: "a".repeat(40), gates, findings, omitted: 0 } } };
}
