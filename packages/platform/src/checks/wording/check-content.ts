import { codeBlock, codeSpan, type Failure } from "@proctor/core";
import { MAX_ANNOTATIONS, type CheckRun, type Comment } from "@proctor/github";
import { conclusionOf, type Conclusion } from "../conclusion.ts";
import { isNews, nearestTestFinder, questionsOf } from "../questions.ts";
import type { Standing } from "../read-standing.ts";
import { clip } from "./clip.ts";
import { registryLink } from "./projects-text.ts";
import { questionAnnotation } from "./question-text.ts";
import { resultText } from "./result-text.ts";

export type CheckContent = Conclusion & Pick<CheckRun, "summary" | "annotations" | "action">;

export const APPROVE = {
  identifier: "approve",
  label: "Approve and run",
  description: "Run this commit's code on the worker",
};

export function checkContent(standing: Standing): CheckContent {
  const { run, result, change, url } = standing;
  const conclusion = conclusionOf(standing);
  if (!result) {
    const summary = [
      statusText(standing),
      registryLink(standing, [run.failure as Failure | undefined]),
      `[See the run in Proctor](${url})`,
    ];
    const action = run.status === "held" ? { action: APPROVE } : {};
    return { ...conclusion, summary: summary.filter(Boolean).join("\n\n"), ...action };
  }

  const questions = questionsOf(result.report, result.findings, change);
  const nearestTest = nearestTestFinder(result.report);
  const blocks = change?.blocks ?? false;
  const annotations = questions
    .flatMap((question) => (question.changedLine ? [{ question, line: question.changedLine }] : []))
    .slice(0, MAX_ANNOTATIONS)
    .map(({ question, line }) =>
      questionAnnotation(question, { line, blocks, testFile: nearestTest(question.group) }),
    );
  return {
    ...conclusion,
    summary: resultText(standing, result, questions, nearestTest),
    annotations,
  };
}

/** Null until the run has an outcome. Only a new missed fault is worth a new comment. */
export function commentContent(
  { run, result }: Standing,
  { title, summary }: CheckContent,
): Pick<Comment, "body" | "create"> | null {
  if (run.status !== "succeeded" && run.status !== "failed") return null;
  const commit = codeSpan(run.commitSha?.slice(0, 7) ?? "");
  return {
    body: `### Proctor: ${title}\n\nAt commit ${commit}.\n\n${summary}`,
    create: result?.findings.some(isNews) ?? false,
  };
}

function statusText({ run }: Standing): string {
  if (run.status === "held") {
    return (
      "This commit comes from a fork. Scoring runs its install scripts and tests, so someone " +
      "with write access has to read it and approve it first."
    );
  }
  const failure = run.failure as Failure | null;
  return failure ? failureText(failure) : (run.cancellation ?? "");
}

export function failureText(failure: Failure): string {
  const details = failure.details.slice(0, 10).map((line) => `  ${clip(line, 300)}`);
  const lines = [clip(failure.message, 1000), ...details, clip(failure.advice, 1000)];
  return codeBlock("text", lines.join("\n"));
}
