import { verdictOf } from "@proctor/core";
import type { RunRow, Transaction } from "@proctor/db";
import { NotFoundError, found } from "../access/errors.ts";
import { hasRole, type Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { readFault, type FaultInRun } from "../findings/read-fault.ts";
import { resolveFindingId } from "../findings/resolve-finding-id.ts";
import { findWeakening, type Weakening } from "../gates/find-weakening.ts";
import { chooseBranch, lastScoredRun } from "../history/branches.ts";
import { readRoomTimeline } from "../room-findings/room-timeline.ts";
import { toFindingSummary, type FindingSummary } from "./finding-summary.ts";
import type { FindingState } from "./search-findings.ts";
import { stateAfter, timelineOf, type FindingEvent } from "./timeline.ts";

/** A finding's fault, in a run that missed it. */
export interface Sighting extends FaultInRun {
  run: { id: string; number: number };
}

export interface FindingDetails extends FindingSummary {
  /** The one that `state` and `timeline` are of. Null if only pull requests have had it. */
  branch: string | null;
  /** Those that have had it. */
  branches: string[];
  state: FindingState | null;
  /** Newest first. */
  timeline: FindingEvent[];
  sighting: Sighting | null;
  /** A check's finding has this in place of a sighting. */
  weakening: Weakening | null;
}

/** The branch is the one asked for, else the default one, else any: the first that has had it. */
export function getFinding(
  viewer: Viewer,
  repositoryId: string,
  idOrAlias: string,
  view: { branch?: string } = {},
): Promise<FindingDetails> {
  const target = { kind: "repository", id: repositoryId } as const;
  return withAccess(viewer, "reader", target, async (tx, { repository, role }) => {
    const id = found(await resolveFindingId(tx, repositoryId, idOrAlias));
    const row = found(await tx.finding.findFirst({ where: { repositoryId, id } }));
    if (row.kind === "room" && !hasRole(role, "writer")) throw new NotFoundError();
    const everySpan = await tx.findingSpan.findMany({
      where: { repositoryId, findingId: id },
      include: { openedRun: true, closedRun: true },
      orderBy: [{ openedRun: { position: "asc" } }, { openedRun: { number: "asc" } }],
    });
    if (row.kind === "room") {
      const { state, timeline } = await readRoomTimeline(tx, repository, everySpan);
      const ofNoBranch = { branch: null, branches: [], sighting: null, weakening: null };
      return { ...toFindingSummary(row), ...ofNoBranch, state, timeline };
    }
    const lastOpened = everySpan.at(-1)?.openedRun;
    if (row.kind === "check") {
      const weakening = lastOpened ? await findWeakening(tx, id, lastOpened) : null;
      return {
        ...toFindingSummary(row),
        branch: lastOpened?.baseBranch ?? null,
        branches: [],
        state: stateAfter(everySpan, weakening?.run ?? null),
        timeline: timelineOf(repository, null, everySpan),
        sighting: null,
        weakening,
      };
    }

    const branches = [...new Set(everySpan.map((span) => span.branch))].sort();
    const { defaultBranch } = await chooseBranch(tx, repository);
    const preferred = [view.branch, defaultBranch, ...branches];
    const branch = preferred.find((name) => name && branches.includes(name)) ?? null;

    const spans = everySpan.filter((span) => span.branch === branch);
    const { openedRun = null, closedRun = null } = spans.at(-1) ?? {};
    const lastOpen = await lastScoredRun(tx, { repositoryId, branch }, closedRun ?? undefined);
    const firstRun =
      row.firstRunId === null ? null : await tx.run.findUnique({ where: { id: row.firstRunId } });
    return {
      ...toFindingSummary(row),
      branch,
      branches,
      state: stateAfter(spans, lastOpen),
      timeline: timelineOf(repository, firstRun, spans),
      sighting: await firstSighting(tx, id, [lastOpen, openedRun, firstRun]),
      weakening: null,
    };
  });
}

/** A sampled or partial run may have left the fault out, so there are several to try. */
async function firstSighting(
  tx: Transaction,
  findingId: string,
  runs: (RunRow | null)[],
): Promise<Sighting | null> {
  for (const run of runs) {
    const fault = run && (await readFault(tx, run, findingId));
    if (!fault || verdictOf(fault.mutant.status) !== "missed") continue;
    return { run: { id: run.id, number: run.number }, ...fault };
  }
  return null;
}
