import {
  type BlockingTest,
  OUTCOME_TITLES,
  type RepairOutcome,
  type RepairReport,
  STAGE_TITLES,
  type Tally,
  formatScore,
  proofLines,
  testStage,
  usageText,
} from "@proctor/core";
import { repairFolder, shellWord } from "@proctor/spec";
import { describeFailure } from "../describe-failure.ts";
import { type Paint, paintedDiff, plain } from "../terminal-text.ts";

const MOST_LISTED = 10;
const LABEL_WIDTH = 9;
const GO_ON = "finished calls are not paid for again";
const DECIDE =
  "Check that these tests are right. Where the requirements do not say enough to pass one, add the rule to them. A stronger coder may also help.";

const ADVICE: Partial<Record<RepairOutcome, string>> = {
  stuck: DECIDE,
  oscillating: DECIDE,
  "out-of-attempts": `Run it again with more --attempts: ${GO_ON}.`,
  "out-of-budget": `Run it again with more --max-tokens or --max-dollars, or raise models.budget in proctor.yaml: ${GO_ON}.`,
  "no-tests": "Answer the task's questions, or choose a stronger model for the tests.",
  failed: `Then run it again: ${GO_ON}.`,
};

/** `words` name the task to another command. */
export function describeRepair(report: RepairReport, words: string, paint: Paint): string {
  const { brief, outcome, failure, attempts, diff, score } = report;
  const isGreen = outcome === "repaired" || outcome === "already-passing";
  const title = plain(`${OUTCOME_TITLES[outcome]}: ${brief.path}`);
  const patch = shellWord(`${repairFolder(brief.id)}/repair.patch`);
  const refused = attempts.filter(({ result }) => result === "refused").length;
  const refusals = [...new Set(attempts.flatMap(({ refusal }) => refusal ?? []))];
  const scores = [score.before, score.after].map(scoreText);
  const facts = [
    diff &&
      (isGreen ? ["Apply", `git apply ${patch}`] : ["Best try", `${patch}, which still fails`]),
    report.tests.length > 0 && ["Tests", `proctor take-tests ${words}`],
    [
      "Proof",
      [...proofLines(report), `proctor explain ${words}`]
        .map(plain)
        .join("\n".padEnd(LABEL_WIDTH + 1)),
    ],
    ["Attempts", `${attempts.length}${refused > 0 ? `, ${refused} refused` : ""}`],
    ["Cost", usageText(report.usage)],
    (score.before ?? score.after) && ["Score", `${scores[0]} before, ${scores[1]} after`],
  ];
  const parts = [
    `${paint(["bold", isGreen ? "green" : "red"], title)}\n${failure ? describeFailure(failure) : plain(report.reason)}`,
    plain(testLines(report).join("\n")),
    plain(blockingLines(report).join("\n")),
    !isGreen && plain(listed("Why the coder's replies were refused:", refusals).join("\n")),
    plain(report.notes.join("\n")),
    isGreen ? paintedDiff(diff, paint) : ADVICE[outcome],
    facts
      .flatMap((fact) =>
        fact ? `${paint("dim", fact[0]?.padEnd(LABEL_WIDTH) ?? "")}${fact[1]}` : [],
      )
      .join("\n"),
  ];
  return parts.filter(Boolean).join("\n\n");
}

function scoreText(tally: Tally | null): string {
  if (!tally || tally.score === null) return "none";
  return `${formatScore(tally.score)} (${tally.caught} of ${tally.caught + tally.missed})`;
}

function listed(heading: string, lines: readonly string[]): string[] {
  if (lines.length === 0) return [];
  const more =
    lines.length > MOST_LISTED
      ? [`and ${lines.length - MOST_LISTED} more, which --json lists`]
      : [];
  return [
    heading,
    ...[...lines.slice(0, MOST_LISTED), ...more].map((it) => it.replace(/^/gm, "  ")),
  ];
}

function testLines({ tests, criteria, rejectedTests, ownTests }: RepairReport): string[] {
  const untested = criteria.filter((it) => it.untested !== null);
  const stages = testStage.options.flatMap((stage) => {
    const own = tests.filter((test) => test.stage === stage);
    const failed = own.filter(({ before }) => before === "failed").length;
    if (own.length === 0) return [];
    return `  ${STAGE_TITLES[stage]}: ${own.length}${failed > 0 ? `, of which your code fails ${failed}` : ""}`;
  });
  return [
    `Criteria with a test: ${criteria.length - untested.length} of ${criteria.length}`,
    ...stages,
    `  Your own tests: ${ownTests.count}`,
    ...listed(
      "The test agent's own reading, which no criterion backs:",
      tests
        .filter((it) => it.stage === "criteria" && it.criteria.length === 0)
        .map(({ name }) => name),
    ),
    ...listed(
      "Untested:",
      untested.map((it) => `${it.number}. ${it.text}\n   ${it.untested}`),
    ),
    ...listed("Rejected tests:", [
      ...new Set(rejectedTests.map(({ name, reason }) => `${name}: ${reason}`)),
    ]),
    ...listed(
      "These of your tests failed already, away from this module, and were not required:",
      ownTests.excused,
    ),
  ];
}

function blockingLines({ blocking, tests }: RepairReport): string[] {
  const backing = ({ id }: BlockingTest): string => {
    const test = tests.find((it) => it.id === id);
    if (!test) return "your own test";
    return test.criteria.length > 0
      ? `criterion ${test.criteria.join(", ")}`
      : "its writer's own reading";
  };
  const lines = blocking.map((it) => {
    const { call, expected, actual } = it.failure;
    const place = it.id === null && it.file ? `${it.file}: ` : "";
    return `${place}${it.name} (${backing(it)})\n${call.replace(/^/gm, "  ")}\n  expected: ${expected}\n  actual:   ${actual}`;
  });
  return listed("Still failing:", lines);
}
