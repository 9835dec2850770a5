import { type RepairReport, type RepairTest, usageOfCalls } from "@proctor/core";
import { changesTo, diffOf } from "@proctor/models/edits";
import { WITHHELD } from "./blindness/screen.ts";
import { criteriaIn } from "./blindness/secrets.ts";
import { briefSections } from "./coder/brief-text.ts";
import { failureText } from "./coder/coder-prompt.ts";
import { idOf, linesOf } from "./judging/held-tests.ts";
import type { Verdict } from "./judging/judge-run.ts";
import type { Run } from "./run.ts";

const WITHHELD_NOTE =
  "Part of a failure repeats a criterion or a test, and was withheld. Where a criterion gives a value or a message, put that in quotes.";

export type Ending = Pick<RepairReport, "outcome" | "reason" | "failure">;

export function buildReport(run: Run, ending: Ending): RepairReport {
  const { examiner, journal, best, before } = run;
  const { brief, criteria } = run.options.task;
  const tests = examiner.held.flatMap(({ source, stage, criteria: backing }) =>
    source.cases.map((test): RepairTest => {
      const id = idOf(source, test);
      return {
        id,
        file: source.path,
        name: test.name,
        lines: linesOf(source, test),
        stage,
        criteria: backing.get(test.number) ?? [],
        before: statusIn(before, id),
        after: statusIn(best?.verdict, id),
      };
    }),
  );
  const changes = best ? changesTo(run.project.sources, best.code) : [];
  const isWithheld = best?.verdict.failing.some(({ failure }) =>
    failureText(failure).includes(WITHHELD),
  );
  const visible = [...briefSections(brief), ...run.start.values()].join("\n");
  return {
    version: 1,
    brief,
    ...ending,
    notes: [...run.notes, ...(isWithheld ? [WITHHELD_NOTE] : [])],
    blocking: best?.verdict.failing ?? [],
    criteria: criteria.map((criterion) => {
      const ids = tests.filter((it) => it.criteria.includes(criterion.number)).map(({ id }) => id);
      const why = run.untested.get(criterion.number) ?? "The run has not got to it.";
      return { ...criterion, tests: ids, untested: ids.length > 0 ? null : why };
    }),
    testFiles: examiner.held.map(({ source: { path }, stage, text }) => ({ path, stage, text })),
    tests,
    rejectedTests: [...run.rejectedTests],
    ownTests: { count: examiner.own.count, excused: examiner.own.excused },
    attempts: [...run.attempts],
    changes,
    diff: diffOf(changes),
    exchanges: [...journal.exchanges],
    budgets: run.budgets,
    usage: usageOfCalls(journal.exchanges),
    proof: {
      ...run.audit.proof(),
      alreadyVisible: criteriaIn(visible, criteria).map(({ number }) => number),
      shownAsFailures: criteria.filter(({ example }) => example).map(({ number }) => number),
    },
    score: { ...run.score },
  };
}

function statusIn(verdict: Verdict | undefined, id: string): RepairTest["after"] {
  if (verdict?.passing.has(id)) return "passed";
  return verdict?.failing.some((it) => it.id === id) ? "failed" : null;
}
