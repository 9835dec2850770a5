import {
  HEAL_OUTCOME_TITLES,
  type HealReport,
  type HealedGroup,
  OWNER_TITLES,
  healHeadline,
  usageText,
} from "@proctor/core";
import { testLines } from "../analyze/describe-analysis.ts";
import { type Paint, paintedDiff, plain } from "../terminal-text.ts";

interface Ending {
  dryRun: boolean | undefined;
  isWritten: boolean;
}

export function describeHeal(report: HealReport, ending: Ending, paint: Paint): string {
  const { groups, gaps, patch, usage } = report;
  const last = [
    paint("bold", healHeadline(report)),
    patch && fateOf(ending),
    usage.calls > 0 && usageText(usage),
  ];
  return [
    ...groups.map((group) => describeGroup(group, paint)),
    ...gaps.map(plain),
    ...(patch ? [paintedDiff(patch.diff, paint)] : []),
    last.filter(Boolean).join("\n"),
  ].join("\n\n");
}

function describeGroup({ group, outcome, reasons }: HealedGroup, paint: Paint): string {
  const title = `${HEAL_OUTCOME_TITLES[outcome]}. ${OWNER_TITLES[group.owner]}.`;
  const lines = [group.summary, ...testLines(group), ...reasons];
  return [paint("bold", title), ...lines.map((line) => `  ${plain(line)}`)].join("\n");
}

function fateOf({ dryRun, isWritten }: Ending): string {
  if (isWritten) return "It is in your files now. Read it before you commit.";
  return dryRun ? "No file was edited." : "It was not applied, since a file changed meanwhile.";
}
