import type { ModelUsage, RoomFixReport } from "@proctor/core";
import { found } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { resolveFindingId } from "../findings/resolve-finding-id.ts";
import { readResult, withFollowUp } from "../follow-ups/follow-up.ts";
import { readProposal, type ProposalView } from "../proposals/read-proposal.ts";
import { toRun, type Run } from "../runs/run.ts";

export interface FixView {
  finding: { id: string; title: string };
  /** Of all its attempts, however it ended. */
  usage: ModelUsage;
  /** Null unless it has succeeded. */
  report: RoomFixReport | null;
  proposal: ProposalView | null;
  retests: Run[];
}

export function getFix(viewer: Viewer, runId: string): Promise<FixView> {
  return withFollowUp(viewer, runId, "fix", async (tx, run) => {
    const { findingId, usage } = found(await tx.roomRun.findFirst({ where: { runId } }));
    const retests = await tx.run.findMany({
      where: { repositoryId: run.repositoryId, roomRun: { fixId: runId } },
      orderBy: { number: "desc" },
    });
    const { repositoryId } = run;
    const id = (await resolveFindingId(tx, repositoryId, found(findingId))) ?? found(findingId);
    const row = await tx.finding.findFirst({ where: { repositoryId, id } });
    return {
      finding: { id, title: row?.description ?? id },
      usage: usage as ModelUsage,
      report: await readResult<RoomFixReport>(tx, run),
      proposal: await readProposal(tx, run),
      retests: retests.map((each) => toRun(each, run.repository)),
    };
  });
}
