import { createHash } from "node:crypto";
import {
  BEHAVIOUR_CHANGED,
  CHECK_LIMITS,
  type CheckFinding,
  type CheckReport,
  type GateName,
  type GateResult,
  codeTokens,
  gateName,
  shorten,
  worstVerdict,
} from "@proctor/core";
import type { Found, Outcome } from "./outcome.ts";

export type Outcomes = Partial<Record<GateName, Outcome>>;

export function buildReport(base: string, outcomes: Outcomes): CheckReport {
  const gates: GateResult[] = [];
  const findings: CheckFinding[] = [];
  for (const name of gateName.options) {
    const outcome = outcomes[name];
    if (!outcome) continue;
    gates.push(resultOf(name, outcome));
    for (const finding of identified(name, outcome.found)) findings.push(finding);
  }
  const kept = findings
    .sort((a, b) => Number(b.blocking) - Number(a.blocking))
    .slice(0, CHECK_LIMITS.findings)
    .sort((a, b) => Number(b.rule === BEHAVIOUR_CHANGED) - Number(a.rule === BEHAVIOUR_CHANGED));
  return {
    verdict: worstVerdict(gates.map(({ verdict }) => verdict)),
    base,
    gates,
    findings: kept,
    omitted: findings.length - kept.length,
  };
}

function resultOf(name: GateName, { summary, found, missing }: Outcome): GateResult {
  const verdict = worstVerdict([
    found.some(({ blocking }) => blocking) ? "failed" : "passed",
    missing.length > 0 ? "incomplete" : "passed",
  ]);
  const listed = missing.slice(0, CHECK_LIMITS.missing).map(cut);
  return { name, verdict, summary: cut(summary), missing: listed };
}

/** The code is part of the id, so that accepting one weakening does not accept the next. */
function identified(gate: GateName, found: readonly Found[]): CheckFinding[] {
  const twins = new Map<string, number>();
  const inOrder = found.toSorted(
    (a, b) => Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line,
  );
  return inOrder.map(({ digest = "", ...finding }) => {
    const { rule, file, line, test, message, before, after, advice, blocking } = finding;
    const code = [before, after].map((text) => codeTokens(text ?? "").tokens);
    const content = JSON.stringify([rule, file, test, code]) + digest;
    const ordinal = twins.get(content) ?? 0;
    twins.set(content, ordinal + 1);
    return {
      id: createHash("sha256").update(`${content}${ordinal}`).digest("hex").slice(0, 16),
      gate,
      rule,
      file: cut(file),
      line: Math.max(1, line),
      test: test && cut(test),
      message: cut(message),
      before: before && cut(before),
      after: after && cut(after),
      advice: cut(advice),
      blocking,
    };
  });
}

function cut(text: string): string {
  return shorten(text, CHECK_LIMITS.text);
}
