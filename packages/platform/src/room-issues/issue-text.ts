import { codeBlock, codeSpan, evidencePlace, prose, type RoomFinding } from "@proctor/core";
import type { RunRow } from "@proctor/db";
import { serviceUrl } from "../app/service-url.ts";
import { clip } from "../checks/wording/clip.ts";
import type { SeenProblem } from "../room-findings/latest-problem.ts";
import { runName } from "../runs/run.ts";

const MOST_EVIDENCE = 5;

/** Whoever reads the repository sees this, so it has no Must and no transcript. A model's words stay text. */
export function issueContent(
  finding: RoomFinding,
  { problem, room }: SeenProblem,
  run: RunRow,
): { title: string; body: string; labels: string[] } {
  const { id, severity, kind } = finding;
  const section = (name: string, text: string) =>
    text.trim() ? [`### ${name}`, codeBlock("text", clip(text, 3000))] : [];
  const evidence = problem.evidence.filter(({ doubt }) => doubt === null).slice(0, MOST_EVIDENCE);
  const body = [
    `A model that had only what the product ships met this problem in the room ${codeSpan(clip(room, 200))}, in ${runText(run)}. Another model wrote this account.`,
    prose(clip(problem.title, 300)),
    ...section("What happened", problem.detail),
    ...section(
      "Evidence",
      evidence.map((each) => `${evidencePlace(each)}: ${clip(each.quote, 500)}`).join("\n"),
    ),
    ...section("Where to fix it", problem.where),
    ...section("How to reproduce it", problem.reproduce),
    ...section("How to confirm a fix", problem.confirm),
    `People with write access can [see the finding, or have it fixed](${findingUrl(run.repositoryId, id)}).`,
  ];
  return {
    title: clip(problem.title.replace(/\s+/g, " ").trim(), 200) || `Room finding ${id}`,
    body: body.join("\n\n"),
    labels: ["proctor:room", `proctor:${severity}`, `proctor:${kind}`],
  };
}

export function findingUrl(repositoryId: string, findingId: string): string {
  return `${serviceUrl()}/repositories/${repositoryId}/findings/${findingId}`;
}

export function runText(run: RunRow): string {
  return `[${runName(run)}](${serviceUrl()}/runs/${run.id}), at ${run.commitSha}`;
}
