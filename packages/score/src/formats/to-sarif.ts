import {
  CAVEAT,
  type Mutant,
  type ScoreReport,
  count,
  groupMissedFaults,
  runNotes,
  sarifLocation,
  sarifMessage,
  scoreSentence,
  whoRanIt,
} from "@proctor/core";

/** GitHub code scanning shows no more than this of one run. */
const MAX_RESULTS = 5000;

const RULES = [
  rule(
    "missed-fault",
    "A fault that no test noticed",
    "Tests ran this code with a fault planted in it, and passed. Add an assertion or an input that tells the two versions apart.",
  ),
  rule(
    "unreached-fault",
    "A fault in code that no test runs",
    "No test runs this code, so none could notice a fault in it. Add a test that does, or remove the code.",
  ),
];

/** SARIF 2.1.0. Each missed fault is a result of its own, since a group has no lasting identity. */
export function toSarif(report: ScoreReport): string {
  const missed = groupMissedFaults(report).flatMap(({ path, mutants }) =>
    mutants.map((mutant) => ({ path, mutant })),
  );
  const notes = [scoreSentence(report), ...runNotes(report)];
  if (missed.length > MAX_RESULTS) {
    notes.push(`This file leaves out ${count(missed.length - MAX_RESULTS, "missed fault")}.`);
  }
  const run = {
    tool: { driver: { ...report.framework, rules: RULES } },
    columnKind: "utf16CodeUnits",
    invocations: [
      {
        executionSuccessful: true,
        toolExecutionNotifications: notes.map((note) => ({
          level: "note",
          message: sarifMessage(note),
        })),
      },
    ],
    results: missed.slice(0, MAX_RESULTS).map(({ path, mutant }) => result(path, mutant)),
  };
  const $schema = "https://json.schemastore.org/sarif-2.1.0.json";
  return `${JSON.stringify({ $schema, version: "2.1.0", runs: [run] })}\n`;
}

function rule(id: string, title: string, advice: string): object {
  return {
    id,
    shortDescription: { text: title },
    fullDescription: { text: advice },
    help: { text: `${advice} ${CAVEAT}` },
    defaultConfiguration: { level: "warning" },
  };
}

function result(path: string, mutant: Mutant): object {
  return {
    ruleId: mutant.status === "NoCoverage" ? "unreached-fault" : "missed-fault",
    message: sarifMessage(`${mutant.description} ${whoRanIt(mutant)}`),
    locations: [sarifLocation(path, mutant.location)],
    // GitHub follows an alert by this key alone.
    partialFingerprints: { primaryLocationLineHash: `${mutant.id}:1` },
    properties: { id: mutant.id, operator: mutant.mutatorName },
  };
}
