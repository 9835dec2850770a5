import { count, sarifLocation, sarifMessage } from "@proctor/core";
import type { LocatedFinding } from "@proctor/platform";

type Row = LocatedFinding & { url: string };

/** GitHub code scanning refuses a run with more. */
const MAX_RESULTS = 25_000;

const RULES = {
  fault: { id: "missed-fault", shortDescription: { text: "A fault that no test noticed" } },
  check: { id: "check-finding", shortDescription: { text: "What blocks a pull request's check" } },
  room: { id: "room-finding", shortDescription: { text: "A problem that a newcomer met" } },
};
const LEVELS = { critical: "error", high: "warning", medium: "warning", low: "note" };
const RANKS = Object.keys(LEVELS);
const BASELINE_STATES = { new: "new", back: "new", still: "unchanged", gone: "absent" };

/** SARIF 2.1.0, most severe first. */
export function toSarif(findings: Row[]): string {
  const ranked = findings.toSorted((a, b) => RANKS.indexOf(a.severity) - RANKS.indexOf(b.severity));
  const left = findings.length - MAX_RESULTS;
  const notes = left > 0 ? [`This file leaves out ${count(left, "finding")}.`] : [];
  const run = {
    tool: { driver: { name: "Proctor", rules: Object.values(RULES) } },
    columnKind: "utf16CodeUnits",
    invocations: [
      {
        executionSuccessful: true,
        toolExecutionNotifications: notes.map((text) => ({ level: "note", message: { text } })),
      },
    ],
    results: ranked.slice(0, MAX_RESULTS).map(toResult),
  };
  const $schema = "https://json.schemastore.org/sarif-2.1.0.json";
  return `${JSON.stringify({ $schema, version: "2.1.0", runs: [run] })}\n`;
}

function toResult(finding: Row): object {
  const { id, kind, path, location, severity, state, dismissal, url } = finding;
  // A room's place is a scenario, and not a file.
  const place =
    kind === "room" ? { logicalLocations: [{ name: path }] } : sarifLocation(path, location);
  return {
    ruleId: RULES[kind].id,
    level: LEVELS[severity],
    message: sarifMessage(finding.description),
    locations: [place],
    partialFingerprints: { primaryLocationLineHash: `${id}:1` },
    baselineState: BASELINE_STATES[state ?? "gone"],
    suppressions: dismissal ? [{ kind: "external", justification: dismissal.reason }] : [],
    hostedViewerUri: url,
    properties: { id, severity },
  };
}
