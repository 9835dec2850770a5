import type { CheckReport, HealReport } from "@proctor/core";
import type { Mask } from "../execute/mask-variables.ts";

// What tests printed is masked already. Their names and their pages' words are not.

export function maskCheck(report: CheckReport, mask: Mask): CheckReport {
  return {
    ...report,
    gates: report.gates.map((gate) => ({ ...gate, missing: gate.missing.map(mask) })),
    findings: report.findings.map(({ message, test, ...finding }) => ({
      ...finding,
      message: mask(message),
      test: test && mask(test),
    })),
  };
}

export function maskHeal({ groups, gaps, patch, usage }: HealReport, mask: Mask): HealReport {
  return {
    groups: groups.map(({ group, outcome, reasons, attempts }) => ({
      group: {
        ...group,
        summary: mask(group.summary),
        advice: mask(group.advice),
        evidence: group.evidence.map(({ source, text }) => ({ source, text: mask(text) })),
        tests: group.tests.map((test) => ({ ...test, titles: test.titles.map(mask) })),
      },
      outcome,
      reasons: reasons.map(mask),
      attempts: attempts.map(({ diff, problems }) => ({ diff, problems: problems.map(mask) })),
    })),
    gaps: gaps.map(mask),
    patch: patch && { ...patch, check: maskCheck(patch.check, mask) },
    usage,
  };
}
