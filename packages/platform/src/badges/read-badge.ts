import { createHash, timingSafeEqual } from "node:crypto";
import { organizationOf, withTenant, type RepositoryRow, type Transaction } from "@proctor/db";
import { z } from "zod";
import { withAccess } from "../access/with-access.ts";
import { defaultHead } from "../history/branches.ts";
import { toRun } from "../runs/run.ts";

export interface Badge {
  /** The default branch's. Null until it has one. */
  score: number | null;
}

/** Whoever asks counts as signed out, so that an admin sees what a README's reader will. */
export async function readBadge(id: string, token: string | null): Promise<Badge> {
  const opened = token ? await openWithToken(id, token) : null;
  if (opened) return opened;
  return withAccess({ userId: null }, "reader", { kind: "repository", id }, (tx, { repository }) =>
    badgeOf(tx, repository),
  );
}

async function openWithToken(id: string, token: string): Promise<Badge | null> {
  const organizationId = z.guid().safeParse(id).success && (await organizationOf("repository", id));
  if (!organizationId) return null;
  return withTenant(organizationId, async (tx) => {
    const repository = await tx.repository.findFirst({
      where: { organizationId, id, removedAt: null },
    });
    if (!repository?.badgeToken) return null;
    const matches = timingSafeEqual(digest(token), digest(repository.badgeToken));
    return matches ? badgeOf(tx, repository) : null;
  });
}

async function badgeOf(tx: Transaction, repository: RepositoryRow): Promise<Badge> {
  const head = await defaultHead(tx, repository);
  return { score: (head && toRun(head, repository).tally?.score) ?? null };
}

function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}
