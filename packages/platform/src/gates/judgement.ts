import {
  worstVerdict,
  type CheckFinding,
  type CheckReport,
  type CheckVerdict,
  type GateResult,
} from "@proctor/core";

/** Why a finding no longer blocks. `by` is the name that they had then. */
export type Settlement =
  | { kind: "accepted"; by: string; reason: string; at: Date }
  | { kind: "approved"; by: string };

export interface JudgedFinding extends CheckFinding {
  settlement: Settlement | null;
}

/** A report with what people have settled taken into account. */
export interface Judgement extends CheckReport {
  findings: JudgedFinding[];
}

export function isOpen({ blocking, settlement }: JudgedFinding): boolean {
  return blocking && settlement === null;
}

/** Settling a finding lifts that finding alone: never what a gate lacks, nor what the report left out. */
export function judge(report: CheckReport, settled: ReadonlyMap<string, Settlement>): Judgement {
  const findings = report.findings.map((finding) => ({
    ...finding,
    settlement: (finding.blocking && settled.get(finding.id)) || null,
  }));
  // Notes are left out first, so a report that still lists one lists all that blocks.
  const hidesBlocking = report.omitted > 0 && findings.every(({ blocking }) => blocking);
  function verdictOf({ name, verdict, missing }: GateResult): CheckVerdict {
    const own = findings.filter(({ gate, blocking }) => gate === name && blocking);
    if (own.length === 0 || hidesBlocking || own.some(isOpen)) return verdict;
    return missing.length > 0 ? "incomplete" : "passed";
  }
  const gates = report.gates.map((gate) => ({ ...gate, verdict: verdictOf(gate) }));
  return { ...report, verdict: worstVerdict(gates.map(({ verdict }) => verdict)), gates, findings };
}
