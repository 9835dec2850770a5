import type { Transaction } from "@proctor/db";
import { serviceUrl } from "../app/service-url.ts";
import { needsApproval } from "../gates/check-result.ts";
import { readJudgement, type JudgedResult } from "../gates/read-judgement.ts";
import { rivalOf, type Rival } from "../gates/rival.ts";
import type { Standing } from "./read-standing.ts";

/** All that decides what GitHub is told of a check. */
export interface GateStanding extends Pick<Standing, "run" | "url" | "isSuperseded"> {
  result: JudgedResult | null;
  needsApproval: boolean;
  rival: Rival | null;
}

export async function readGateStanding(tx: Transaction, runId: string): Promise<GateStanding> {
  const run = await tx.run.findUniqueOrThrow({ where: { id: runId } });
  const { repositoryId, kind, commitSha, number } = run;
  const later = await tx.run.count({
    where: { repositoryId, kind, commitSha, number: { gt: number }, status: { not: "cancelled" } },
  });
  const result = await readJudgement(tx, run);
  return {
    run,
    url: `${serviceUrl()}/runs/${runId}`,
    isSuperseded: later > 0,
    result,
    needsApproval: await needsApproval(tx, run, result),
    rival: await rivalOf(tx, run),
  };
}
