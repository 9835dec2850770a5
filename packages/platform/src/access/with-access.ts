import { organizationOf, withTenant, type RepositoryRow, type Transaction } from "@proctor/db";
import { z } from "zod";
import { confirmPublic } from "./confirm-public.ts";
import { ForbiddenError, NotFoundError, found } from "./errors.ts";
import { freshnessOf } from "./freshness.ts";
import { keepAccessFresh } from "./refresh-access.ts";
import { hasRole, type Role, type Viewer } from "./viewer.ts";

/** What an operation acts on. Its repository decides who may. */
export interface Target {
  /**
   * A `run` is a score, and a `commit-run` a score or a check. `any-run` may also be a follow-up,
   * which exists only for writers.
   */
  kind: "repository" | "run" | "commit-run" | "any-run" | "share";
  id: string;
}

export interface Access {
  organizationId: string;
  repository: RepositoryRow;
  role: Role;
}

export interface OrganizationAccess {
  organizationId: string;
  /** In the organization as a whole. */
  role: Role;
  /** The repositories that the viewer may read, as a filter for queries. */
  readable: { organizationId: string; removedAt: null; id?: string; githubId?: { in: bigint[] } };
}

const guid = z.guid();
const UNCONFIRMED = Symbol("public when last heard of, but that was too long ago");
const REFUSALS: Record<Role, string> = {
  reader: "This needs read access to the repository.",
  writer: "This needs write access to the repository.",
  admin: "This needs admin rights on the repository.",
};
const NOT_AN_ADMIN = "This needs admin rights on all of the organization's repositories.";

/**
 * The one way in to a repository's data: `work` runs in its organization, in the same transaction
 * that found the viewer's role high enough. What the viewer may not read does not exist.
 */
export async function withAccess<T>(
  viewer: Viewer,
  needed: Role,
  target: Target,
  work: (tx: Transaction, access: Access) => Promise<T>,
): Promise<T> {
  if (!guid.safeParse(target.id).success) throw new NotFoundError();
  const [owner] = await Promise.all([
    organizationOf(
      target.kind === "any-run" || target.kind === "commit-run" ? "run" : target.kind,
      target.id,
    ),
    refreshViewer(viewer),
  ]);
  const organizationId = found(owner);
  let repositoryId = "";
  const attempt = () =>
    withTenant(organizationId, async (tx) => {
      const repository = found(await repositoryOf(tx, organizationId, target));
      repositoryId = repository.id;
      requireInReach(viewer, organizationId, repositoryId);
      let role = await roleIn(tx, viewer, repository);
      if (!role && repository.isPublic) {
        if (freshnessOf(repository.confirmedAt) === "stale") return UNCONFIRMED;
        role = "reader";
      }
      if (target.kind === "any-run" && !hasRole(found(role), "writer"))
        found(await repositoryOf(tx, organizationId, { ...target, kind: "commit-run" }));
      if (!hasRole(found(role), needed)) throw new ForbiddenError(REFUSALS[needed]);
      return work(tx, { organizationId, repository, role: found(role) });
    });

  const first = await attempt();
  if (first !== UNCONFIRMED) return first;
  await confirmPublic(organizationId, repositoryId);
  const second = await attempt();
  if (second === UNCONFIRMED) throw new NotFoundError();
  return second;
}

/** The way in to an organization as a whole. Any member reads; more takes a role in all of it. */
export async function withMembership<T>(
  viewer: Viewer,
  needed: Role,
  organizationId: string,
  work: (tx: Transaction, access: OrganizationAccess) => Promise<T>,
): Promise<T> {
  if (!guid.safeParse(organizationId).success) throw new NotFoundError();
  requireInReach(viewer, organizationId);
  await refreshViewer(viewer);
  return withTenant(organizationId, async (tx) => {
    const { role, grants } = found(
      await tx.membership.findFirst({
        where: { organizationId, userId: found(viewer.userId) },
        include: { grants: true },
      }),
    );
    const overall = role ?? ((await isAdminOfAll(tx, organizationId, grants)) ? "admin" : "reader");
    if (!hasRole(overall, needed)) throw new ForbiddenError(NOT_AN_ADMIN);
    const granted = role ? {} : { githubId: { in: grants.map((each) => each.repositoryGithubId) } };
    const id = viewer.token?.repositoryId;
    return work(tx, {
      organizationId,
      role: overall,
      readable: { organizationId, removedAt: null, ...granted, ...(id && { id }) },
    });
  });
}

function requireInReach({ token }: Viewer, organizationId: string, repositoryId?: string): void {
  if (!token) return;
  const isElsewhere = repositoryId && token.repositoryId && token.repositoryId !== repositoryId;
  if (token.organizationId !== organizationId || isElsewhere) throw new NotFoundError();
}

/** GitHub's owners always are, and the App has no permission to ask who those are. */
async function isAdminOfAll(
  tx: Transaction,
  organizationId: string,
  grants: { role: Role; repositoryGithubId: bigint }[],
): Promise<boolean> {
  const own = grants.filter(({ role }) => role === "admin").map((each) => each.repositoryGithubId);
  if (own.length === 0) return false;
  const where = { organizationId, removedAt: null };
  const all = await tx.repository.count({ where });
  return (
    all > 0 && all === (await tx.repository.count({ where: { ...where, githubId: { in: own } } }))
  );
}

/** Returns once the viewer's grants can be trusted. */
export async function refreshViewer({ userId }: Viewer): Promise<void> {
  if (userId === null) return;
  if (!guid.safeParse(userId).success) throw new NotFoundError();
  const user = await withTenant(null, (tx) => tx.user.findUnique({ where: { id: userId } }));
  await keepAccessFresh(found(user));
}

/** Names the organization itself, so that row-level security is a second wall and not the only. */
async function repositoryOf(
  tx: Transaction,
  organizationId: string,
  { kind, id }: Target,
): Promise<RepositoryRow | null> {
  const owning = {
    repository: { id },
    run: { runs: { some: { id, kind: "score" as const } } },
    "commit-run": { runs: { some: { id, origin: { not: "follow_up" as const } } } },
    "any-run": { runs: { some: { id } } },
    share: { runs: { some: { shares: { some: { id } } } } },
  };
  return tx.repository.findFirst({ where: { organizationId, removedAt: null, ...owning[kind] } });
}

async function roleIn(
  tx: Transaction,
  { userId }: Viewer,
  { organizationId, githubId }: RepositoryRow,
): Promise<Role | null> {
  if (userId === null) return null;
  const [row] = await tx.$queryRaw<{ role: Role | null }[]>`
    SELECT coalesce(m.role, g.role)::text AS role FROM memberships m
    LEFT JOIN grants g ON (g.organization_id, g.user_id) = (m.organization_id, m.user_id)
      AND g.repository_github_id = ${githubId}::bigint
    WHERE m.organization_id = ${organizationId}::uuid AND m.user_id = ${userId}::uuid`;
  return row?.role ?? null;
}
