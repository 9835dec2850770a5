import type { Tally } from "@proctor/core";
import type { RunRow, Transaction } from "@proctor/db";
import { withAccess } from "../access/with-access.ts";
import { defaultHead } from "../history/branches.ts";
import { WITHOUT_SOURCE } from "../reports/disclosure.ts";
import { readOverview } from "../reports/read-overview.ts";
import { runName, toRun } from "../runs/run.ts";
import { withRun } from "../runs/with-run.ts";
import { withShare } from "../shares/with-share.ts";

/** All that a link's picture may hold. Other sites keep it, so it has no source and no path. */
export interface Preview {
  title: string;
  /** Which branch or run, if that may be said. */
  detail: string | null;
  /** Null where there is no score. */
  tally: Tally | null;
}

/** Whoever asks counts as signed out, so that no session can put a private score in a picture. */
const ANYONE = { userId: null };

export function readRepositoryPreview(id: string): Promise<Preview> {
  return withAccess(ANYONE, "reader", { kind: "repository", id }, async (tx, { repository }) => {
    const head = await defaultHead(tx, repository);
    const tally = head && toRun(head, repository).tally;
    return { title: repository.name, detail: repository.defaultBranch, tally };
  });
}

export function readRunPreview(id: string): Promise<Preview> {
  return withRun(ANYONE, id, async (tx, run) => ({
    title: run.repository.name,
    detail: runName(run),
    tally: await tallyOf(tx, run),
  }));
}

/** It names no repository, since it outlives the link in whatever unfurled it. */
export function readSharePreview(token: string): Promise<Preview> {
  return withShare(token, async (tx, { run }) => ({
    title: "Shared run",
    detail: null,
    tally: await tallyOf(tx, run),
  }));
}

/** As the run's page gives it, without the faults outside a pull request's change. */
async function tallyOf(tx: Transaction, run: RunRow): Promise<Tally | null> {
  return run.status === "succeeded" ? (await readOverview(tx, run, WITHOUT_SOURCE)).tally : null;
}
