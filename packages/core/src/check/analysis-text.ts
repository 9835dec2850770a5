import { codeBlock, codeSpan, prose } from "../wording/markdown.ts";
import { count } from "../wording/run-text.ts";
import { shortList } from "../wording/shorten.ts";
import type { Analysis, FailedTest, FailureGroup, FailureOwner, TestIdentity } from "./analysis.ts";

const MOST_TESTS = 10;
const MOST_QUOTED = 600;

export const OWNER_TITLES: Record<FailureOwner, string> = {
  application: "The application's fault",
  test: "The test's fault",
  environment: "The environment's fault",
  unknown: "Owner unknown",
};

/** Such as `cart.spec.ts:12 › cart › adds up [firefox]`. */
export function testLabel({
  file,
  line,
  titles,
  project,
}: TestIdentity & { line?: number }): string {
  const place = line === undefined ? file : `${file}:${line}`;
  const label = [place, ...titles].filter(Boolean).join(" › ") || "outside any test";
  return project ? `${label} [${project}]` : label;
}

/** It holds only counts, so it is safe anywhere. */
export function analysisHeadline({ tests, groups, gaps }: Analysis): string {
  const having = (outcome: string): number => tests.filter((it) => it.outcome === outcome).length;
  const ran = count(tests.length - having("skipped"), "test");
  const flaky = having("flaky");
  const causes = count(groups.length, "cause");
  let first = `${having("failed")} of ${ran} failed, from ${causes}.`;
  if (groups.length === 0) first = `None of ${ran} failed${flaky > 0 ? " every time" : ""}.`;
  else if (having("failed") === 0) first = `${ran} ran, with errors outside them from ${causes}.`;
  return [
    first,
    ...(flaky > 0 ? [`${count(flaky, "test")} ${flaky === 1 ? "is" : "are"} flaky.`] : []),
    ...(gaps.length > 0 ? ["Not everything could be examined."] : []),
  ].join(" ");
}

/** With no title of its own. Whole sections are left out to keep it within `most` characters. */
export function analysisMarkdown(analysis: Analysis, most = 60_000): string {
  const { groups, flaky, gaps } = analysis;
  const flakyLine = (test: Analysis["flaky"][number]): string =>
    `${testLine(test)}: failed ${test.failures} of ${test.failures + test.passes} times`;
  const sections = [
    ...groups.map(groupSection),
    ...(flaky.length > 0 ? [`### Flaky\n\n${listOf(flaky, flakyLine)}`] : []),
    ...(gaps.length > 0 ? [`### Not examined\n\n${listOf(gaps, prose)}`] : []),
  ];
  const parts = [analysisHeadline(analysis)];
  let room = most - 300;
  for (const [index, section] of sections.entries()) {
    room -= section.length + 2;
    if (room < 0) {
      parts.push(`${count(sections.length - index, "more section")} did not fit here.`);
      break;
    }
    parts.push(section);
  }
  return `${parts.join("\n\n")}\n`;
}

function groupSection({ owner, strength, summary, evidence, advice, tests }: FailureGroup): string {
  const message = tests[0]?.message.slice(0, MOST_QUOTED);
  return [
    `### ${OWNER_TITLES[owner]} (${strength} evidence)`,
    prose(summary),
    listOf(tests, testLine),
    ...(message ? [codeBlock("text", message)] : []),
    ...(evidence.length > 0 ? ["Evidence:", listOf(evidence, ({ text }) => prose(text))] : []),
    prose(advice),
  ].join("\n\n");
}

function testLine(test: FailedTest): string {
  const { expected, actual } = test;
  const label = codeSpan(testLabel(test));
  if (expected === undefined || actual === undefined) return label;
  const [wanted, got] = [expected, actual].map((value) => codeSpan(value.slice(0, 200)));
  return `${label} expected ${wanted}, got ${got}`;
}

function listOf<Item>(items: readonly Item[], line: (item: Item) => string): string {
  return shortList(items, MOST_TESTS, line)
    .map((it) => `- ${it}`)
    .join("\n");
}
