import { checkMarkdown, codeSpan, prose, type Failure } from "@proctor/core";
import { isOpen, type Judgement, type Settlement } from "../../gates/judgement.ts";
import type { GateStanding } from "../read-gate-standing.ts";
import { failureText } from "./check-content.ts";
import { registryLink } from "./projects-text.ts";

/** GitHub takes 65,535 bytes. The rest of the text needs fewer than the difference. */
const MAX_REPORT_BYTES = 40_000;

const FROM_A_FORK =
  "This commit comes from a fork. The gates that are left run its install scripts and tests, so " +
  "someone with write access has to read it and approve it first.";

/** What a check has to say, in Markdown. */
export function gateSummary(standing: GateStanding): string {
  const { run, url, result, needsApproval } = standing;
  const failure = run.failure as Failure | null;
  const report = run.status === "succeeded" || failure ? result?.report : undefined;
  return [
    run.cancellation,
    needsApproval && FROM_A_FORK,
    failure && failureText(failure),
    failure && registryLink(standing, [failure]),
    report && judgementMarkdown(report),
    report?.findings.some(isOpen) &&
      "An admin can accept a finding in Proctor, with a reason. A comment in the code cannot.",
    `[See the check in Proctor](${url})`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** What is settled is listed as a note, with who settled it. */
function judgementMarkdown(report: Judgement): string {
  const settled = new Map(report.findings.map(({ id, settlement }) => [id, settlement]));
  const findings = report.findings.map((finding) => ({ ...finding, blocking: isOpen(finding) }));
  return checkMarkdown(
    { ...report, findings },
    { most: MAX_REPORT_BYTES, footnote: ({ id }) => settlementText(settled.get(id)) },
  ).trimEnd();
}

function settlementText(settlement: Settlement | null | undefined): string | undefined {
  if (!settlement) return undefined;
  const by = codeSpan(settlement.by);
  return settlement.kind === "approved"
    ? `Approved by ${by}.`
    : `Accepted by ${by}: ${prose(settlement.reason)}`;
}
