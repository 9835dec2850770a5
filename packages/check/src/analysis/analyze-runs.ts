import { hash } from "node:crypto";
import {
  ANALYSIS_FORMAT,
  ANALYSIS_LIMITS,
  type Analysis,
  type FailedTest,
  type FailureGroup,
  type TestError,
  type TestIdentity,
  type TestResult,
  type TestRun,
  count,
} from "@proctor/core";
import { type Tried, failedWhole, outcomeOf, triedIn } from "./attempts.ts";
import type { Diagnosis, Files } from "./causes/cause.ts";
import { diagnose } from "./causes/diagnose.ts";
import { cut, firstLine } from "./cut.ts";
import { plainError } from "./reports/reported.ts";

const OWNERS = ["application", "test", "environment", "unknown"];

export interface AnalysisSetting extends Pick<Analysis, "commit" | "isDirty" | "origin"> {
  files: Files;
}

interface Diagnosed {
  test: FailedTest;
  diagnosis: Diagnosis;
  tries: number;
}

/** Groups the failures in runs of one state of the code by their cause, and says whose each is. */
export async function analyzeRuns(
  runs: readonly TestRun[],
  { files, origin, ...state }: AnalysisSetting,
): Promise<Analysis> {
  const tried = triedIn(runs);
  const having = (outcome: string): Tried[] =>
    tried.filter((it) => outcomeOf(it) === outcome).slice(0, ANALYSIS_LIMITS.failures);
  const outside = new Map(
    runs
      .flatMap((run) => [
        ...run.uncollected,
        ...run.strayErrors.map((error) => ({ file: "", error })),
      ])
      .map(({ file, error }): [string, Tried] => [
        `${file} ${error.message}`,
        failedWhole(file, error),
      ]),
  );
  const diagnosed = async (each: Tried): Promise<Diagnosed> => {
    const { error, page } = failureOf(each);
    return {
      test: failedTest(each, error),
      tries: each.attempts.length,
      diagnosis: await diagnose({ file: each.file, error, page, files }),
    };
  };
  const failures = await Promise.all(
    [...outside.values(), ...having("failed")].slice(0, ANALYSIS_LIMITS.failures).map(diagnosed),
  );
  const flaky = having("flaky").map(async (each) => {
    const { test, diagnosis } = await diagnosed(each);
    const failed = each.attempts.filter(({ status }) => status === "failed").length;
    return {
      ...test,
      failures: failed,
      passes: each.attempts.filter(({ status }) => status === "passed").length,
      summary: cut(diagnosis.summary),
    };
  });
  const seen = tried.map((each) => ({ ...identityOf(each), outcome: outcomeOf(each) }));
  const unfinished = runs.filter(({ ending }) => ending !== "finished");
  return {
    format: ANALYSIS_FORMAT,
    createdAt: new Date().toISOString(),
    ...state,
    origin: {
      ...origin,
      names: origin.names.slice(0, ANALYSIS_LIMITS.notes).map((name) => cut(name)),
    },
    tests: seen
      .sort((a, b) => Number(a.outcome === "passed") - Number(b.outcome === "passed"))
      .slice(0, ANALYSIS_LIMITS.tests),
    groups: groupsOf(failures),
    flaky: await Promise.all(flaky),
    gaps: [...new Set(unfinished.map(whyUnfinished))].slice(0, ANALYSIS_LIMITS.notes),
  };
}

export function whyUnfinished({ ending, output }: TestRun): string {
  const last = output.trim().split("\n").slice(-3).join(" ");
  return cut(
    `A run ${ending === "deadline" ? "ran out of time" : "stopped"} before its end.${last && ` It last printed: ${last}`}`,
  );
}

/** The attempt that left the most to go by. */
export function failureOf({ attempts }: Tried): { error: TestError; page?: TestResult["page"] } {
  const failed = attempts.filter(({ status }) => status === "failed");
  const telling = failed.find(({ page }) => page?.isTraced) ?? failed.find(({ error }) => error);
  return { error: telling?.error ?? plainError("The runner gave no reason."), page: telling?.page };
}

function identityOf({ file, titles, project }: TestIdentity): TestIdentity {
  return { file, titles: titles.slice(-ANALYSIS_LIMITS.titles), ...(project && { project }) };
}

function failedTest(
  test: TestIdentity,
  { name, message, expected, actual, frames }: TestError,
): FailedTest {
  const line = frames.findLast(({ file }) => file === test.file)?.line;
  const values = expected !== undefined && actual !== undefined && { expected, actual };
  const through = [...new Set(frames.map(({ file }) => file))].filter((it) => it !== test.file);
  return {
    ...identityOf(test),
    ...(line && line > 0 && { line }),
    ...(through.length > 0 && { through }),
    message: cut(firstLine(message) ? `${name}: ${message}` : name),
    ...values,
  };
}

function groupsOf(failures: readonly Diagnosed[]): FailureGroup[] {
  const groups = [
    ...Map.groupBy(
      failures,
      ({ diagnosis }) => `${diagnosis.cause} ${diagnosis.owner} ${diagnosis.subject}`,
    ),
  ].flatMap(([key, all]): FailureGroup[] => {
    const [first] = all;
    if (!first) return [];
    const { cause, summary, owner, strength, evidence, advice } = first.diagnosis;
    const files = new Set(all.map(({ test }) => test.file)).size;
    const isWidespread = owner === "environment" && files > 1;
    const more = [
      ...(first.tries > 1
        ? [
            {
              source: "reruns" as const,
              text: `It failed ${first.tries} times out of ${first.tries}.`,
            },
          ]
        : []),
      ...(isWidespread
        ? [{ source: "error" as const, text: `It is the same in ${count(files, "file")}.` }]
        : []),
    ];
    return [
      {
        id: hash("sha256", key).slice(0, 16),
        cause,
        summary: cut(summary),
        owner,
        strength: isWidespread ? "strong" : strength,
        evidence: [...evidence, ...more].map(({ source, text }) => ({ source, text: cut(text) })),
        advice: cut(advice),
        tests: all.map(({ test }) => test),
      },
    ];
  });
  return groups
    .sort(
      (a, b) =>
        OWNERS.indexOf(a.owner) - OWNERS.indexOf(b.owner) || b.tests.length - a.tests.length,
    )
    .slice(0, ANALYSIS_LIMITS.groups);
}
