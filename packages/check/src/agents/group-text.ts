import { type FailureGroup, testLabel } from "@proctor/core";
import { fenced } from "@proctor/models/edits";

const MOST_TESTS = 5;

/** A group of failures as a model is told of it. */
export function groupText({ summary, evidence, tests }: FailureGroup): string {
  return [
    summary,
    ...evidence.map(({ text }) => text),
    `Tests: ${tests.slice(0, MOST_TESTS).map(testLabel).join("; ")}`,
    fenced(tests[0]?.message ?? ""),
  ].join("\n");
}
