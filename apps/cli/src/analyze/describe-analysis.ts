import {
  type Analysis,
  type FailureGroup,
  OWNER_TITLES,
  analysisHeadline,
  shortList,
  testLabel,
} from "@proctor/core";
import { type Paint, plain } from "../terminal-text.ts";

const MOST_TESTS = 10;

export function describeAnalysis(analysis: Analysis, record: string, paint: Paint): string {
  const { groups, flaky, gaps, isDirty } = analysis;
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0
      ? [[paint("bold", title), ...lines.map((line) => `  ${plain(line)}`)].join("\n")]
      : [];
  const unsteady = flaky.map(
    (test) => `${testLabel(test)}: failed ${test.failures} of ${test.failures + test.passes} times`,
  );
  return [
    ...groups.flatMap((group) =>
      section(`${OWNER_TITLES[group.owner]} (${group.strength} evidence)`, groupLines(group)),
    ),
    ...section("Flaky", unsteady),
    ...section("Not examined", gaps),
    `${paint("bold", analysisHeadline(analysis))}\nKept in ${record}${isDirty ? "\nSome files are not committed, so proctor check will not use it." : ""}`,
  ].join("\n\n");
}

function groupLines(group: FailureGroup): string[] {
  const { summary, evidence, advice } = group;
  return [summary, ...testLines(group), ...evidence.map(({ text }) => text), advice];
}

export function testLines({ tests }: FailureGroup): string[] {
  return shortList(tests, MOST_TESTS, testLabel).map((line) => `  ${line}`);
}
