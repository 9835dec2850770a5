import {
  BEHAVIOUR_CHANGED,
  type CheckFinding,
  type CheckReport,
  type CheckVerdict,
  type GateName,
  type GateResult,
} from "../check/check-report.ts";
import { codeBlock, codeSpan, prose } from "./markdown.ts";
import { count } from "./run-text.ts";
import { shortList, shorten } from "./shorten.ts";

const MOST_MISSING = 3;
const MOST_GATE_TEXT = 250;
const MOST_CODE_LINES = 12;
/** Kept for the line that says how many findings were left out. */
const LAST_LINE_BYTES = 100;

export const CHECK_VERDICT_TITLES: Record<CheckVerdict, string> = {
  passed: "Passed",
  failed: "Failed",
  incomplete: "Incomplete",
};

export const GATE_TITLES: Record<GateName, string> = {
  scope: "Scope",
  policy: "Policy",
  ownership: "Ownership",
  validation: "Validation",
  strength: "Strength",
};

/** It holds only counts and the names of gates, so it is safe anywhere. */
export function checkHeadline({ verdict, gates, findings }: CheckReport): string {
  const having = (wanted: CheckVerdict): string =>
    new Intl.ListFormat("en-GB").format(
      gates.filter((gate) => gate.verdict === wanted).map(({ name }) => name),
    );
  const blocking = findings.filter((finding) => finding.blocking).length;
  const changed = findings.filter(({ rule }) => rule === BEHAVIOUR_CHANGED).length;
  const first = {
    passed: `Passed ${having("passed")}.`,
    failed: `Failed ${having("failed")}, with ${count(blocking, "blocking finding")}.`,
    incomplete: `Incomplete: ${having("incomplete")} could not finish.`,
  }[verdict];
  return changed > 0 ? `${first} Behaviour changed in ${count(changed, "test")}.` : first;
}

/** The findings in the order of reading. A kind with none is left out. */
export function findingSections<Finding extends CheckFinding>(
  findings: readonly Finding[],
): { title: string; findings: Finding[] }[] {
  const others = findings.filter(({ rule }) => rule !== BEHAVIOUR_CHANGED);
  return [
    {
      title: "Behaviour changed",
      findings: findings.filter(({ rule }) => rule === BEHAVIOUR_CHANGED),
    },
    { title: "Blocking", findings: others.filter(({ blocking }) => blocking) },
    { title: "Notes", findings: others.filter(({ blocking }) => !blocking) },
  ].filter((section) => section.findings.length > 0);
}

export interface CheckMarkdownOptions {
  /** In bytes of UTF-8, from 20,000. Whole findings are left out to keep within it, notes first. */
  most?: number;
  /** Markdown of Proctor's own to put under a finding, such as a link. It is not escaped. */
  footnote?: (finding: CheckFinding) => string | undefined;
}

/** With no title of its own. */
export function checkMarkdown(
  report: CheckReport,
  { most = 60_000, footnote }: CheckMarkdownOptions = {},
): string {
  const opening = [checkHeadline(report), report.gates.map(gateItem).join("\n")];
  const titles = findingSections(report.findings).map(({ title }) => `### ${title}`);
  let room = most - bytesOf([...opening, ...titles].join("\n\n")) - LAST_LINE_BYTES;
  const shown = new Map<CheckFinding, string>();
  const weight = ({ blocking, rule }: CheckFinding): number =>
    2 * Number(blocking) + Number(rule === BEHAVIOUR_CHANGED);
  for (const finding of report.findings.toSorted((a, b) => weight(b) - weight(a))) {
    const text = [findingMarkdown(finding), footnote?.(finding)].filter(Boolean).join("\n\n");
    room -= bytesOf(text) + 2;
    if (room < 0) break;
    shown.set(finding, text);
  }
  const sections = findingSections([...shown.keys()]).flatMap(({ title, findings }) => [
    `### ${title}`,
    ...findings.map((finding) => shown.get(finding)),
  ]);
  const left = report.findings.length - shown.size + report.omitted;
  const ending = left > 0 ? [`${count(left, "more finding")} did not fit here.`] : [];
  return `${[...opening, ...sections, ...ending].join("\n\n")}\n`;
}

function gateItem({ name, verdict, summary, missing }: GateResult): string {
  const sentence = (text: string): string => prose(shorten(text, MOST_GATE_TEXT));
  // After a word, a phrase that begins with a number cannot be taken for a list.
  const looked = sentence(summary ? `${verdict}; ${summary}` : verdict);
  return [
    `- **${GATE_TITLES[name]}**: ${looked}`,
    ...shortList(missing, MOST_MISSING, sentence).map((line) => `  - ${line}`),
  ].join("\n");
}

function findingMarkdown(finding: CheckFinding): string {
  const { file, line, test, rule, message, before, after, advice, blocking } = finding;
  const place = codeSpan(`${file}:${line}`) + (test ? ` › ${codeSpan(test)}` : "");
  const blocks = blocking && rule === BEHAVIOUR_CHANGED ? ", blocking" : "";
  const diff = [...marked("-", before), ...marked("+", after)].join("\n");
  return [
    `#### ${place}`,
    `${prose(message)} (${codeSpan(rule)}${blocks})`,
    ...(diff ? [codeBlock("diff", diff)] : []),
    prose(advice),
  ].join("\n\n");
}

function marked(sign: string, code: string | undefined): string[] {
  const lines = code ? code.split(/\r\n?|\n/) : [];
  const more = lines.length > MOST_CODE_LINES ? ["…"] : [];
  return [...lines.slice(0, MOST_CODE_LINES), ...more].map((line) => `${sign} ${line}`);
}

function bytesOf(text: string): number {
  return new TextEncoder().encode(text).length;
}
