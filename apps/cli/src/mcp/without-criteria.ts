// A task's messages, reasons and test names may all quote a criterion. So these answers are built
// from counts, fixed words and what the blind coder wrote, and pass nothing else on.
import { type Failure, type FailureKind, type RepairReport, count, usageText } from "@proctor/core";
import type { ValidatedTask } from "@proctor/spec";
import type { Ran } from "../run-own-cli.ts";

/** These come before any task is read, or from outside it. */
const SAFE_FAILURES: FailureKind[] = ["no-model", "model-budget", "sandbox-unavailable"];

type Event = { type: string; failure?: Failure; tasks?: ValidatedTask[]; report?: RepairReport };

export function validateAnswer(ran: Ran): string {
  return answerTo(ran, "validate", ({ tasks = [] }) =>
    tasks.map(({ file, entries, problems }) => {
      const criteria = entries.filter(({ criterion }) => criterion).length;
      const open = entries.filter(({ state }) => state === "todo").length;
      return [
        `${file}: ${count(criteria, "answer")}, and ${count(open, "question")} still open.`,
        ...problems.map(({ severity, line }) => `  ${severity} on line ${line}`),
        ...(problems.length > 0 ? ["  The user can read these with: proctor validate"] : []),
      ].join("\n");
    }),
  );
}

export function repairAnswer(ran: Ran): string {
  return answerTo(ran, "repair", ({ report }) => {
    if (!report) return [];
    const { brief, outcome, failure, blocking, criteria, usage, diff } = report;
    const untested = criteria.filter((each) => each.untested !== null).length;
    return [
      `${brief.path}: ${outcome}, with ${count(blocking.length, "test")} still failing and ${untested} of ${criteria.length} criteria untested. Spent: ${usageText(usage)}.`,
      ...(failure ? [failureText(failure, "repair")] : []),
      ...(diff ? [`The change, for git apply:\n${diff}`] : []),
    ];
  });
}

function answerTo({ stdout }: Ran, command: string, describe: (event: Event) => string[]): string {
  const events = stdout
    .split("\n")
    .flatMap((line) => (line.startsWith("{") ? (JSON.parse(line) as Event) : []));
  const lines = events.flatMap((event) =>
    event.failure ? failureText(event.failure, command) : describe(event),
  );
  return lines.join("\n") || `It gave no result. Ask the user to run: proctor ${command}`;
}

function failureText({ kind, message, advice }: Failure, command: string): string {
  if (SAFE_FAILURES.includes(kind)) return `${message} ${advice}`;
  const cause =
    kind === "bad-usage" ? "There is no such task, or it cannot be read" : `It failed (${kind})`;
  return `${cause}. The details may quote a criterion, so ask the user to run: proctor ${command}`;
}
