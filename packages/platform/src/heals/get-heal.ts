import type { HealReport } from "@proctor/core";
import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { readResult, withFollowUp } from "../follow-ups/follow-up.ts";
import { readProposal, type ProposalView } from "../proposals/read-proposal.ts";
import { loadRun } from "../runs/with-run.ts";
import { readHealOffer, type HealOffer } from "./heal-offer.ts";

export interface HealView {
  /** Null unless it has succeeded. */
  report: HealReport | null;
  proposal: ProposalView | null;
}

export function getHeal(viewer: Viewer, runId: string): Promise<HealView> {
  return withFollowUp(viewer, runId, "heal", async (tx, run) => ({
    report: await readResult<HealReport>(tx, run),
    proposal: await readProposal(tx, run),
  }));
}

/** For a score or a check. */
export function getHealOffer(viewer: Viewer, id: string): Promise<HealOffer | null> {
  return withAccess(viewer, "writer", { kind: "commit-run", id }, async (tx) =>
    readHealOffer(tx, await loadRun(tx, id)),
  );
}
