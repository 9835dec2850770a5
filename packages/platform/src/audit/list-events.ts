import type { Viewer } from "../access/viewer.ts";
import { withMembership } from "../access/with-access.ts";
import { literally } from "../history/like-pattern.ts";
import { pageWithin, type Paged } from "../history/paging.ts";
import { readOrganization, type Organization } from "../organizations/organization.ts";

export interface AuditEvent {
  id: string;
  actor: string;
  action: string;
  /** Null where it speaks of a repository that the App has lost. */
  subject: string | null;
  createdAt: Date;
}

export interface AuditLog {
  organization: Organization;
  /** Newest first. */
  events: Paged<AuditEvent>;
  /** Every action that the log holds, whatever the filters. */
  actions: string[];
}

const EVENTS_A_PAGE = 30;
const MAX_WORDS = 10;

/** Each word of `search` must be in an event's actor or subject. */
export function listEvents(
  viewer: Viewer,
  organizationId: string,
  { action, search = "", page }: { action?: string; search?: string; page?: number } = {},
): Promise<AuditLog> {
  return withMembership(viewer, "admin", organizationId, async (tx, { readable }) => {
    const repositories = await tx.repository.findMany({ where: readable, select: { id: true } });
    const held = repositories.map(({ id }) => id);
    const shown = [{ repositoryId: null }, { repositoryId: { in: held } }];
    const words = (search.match(/\S+/g) ?? []).slice(0, MAX_WORDS).map((word) => {
      const has = { contains: literally(word), mode: "insensitive" } as const;
      return { OR: [{ actor: has }, { subject: has, OR: shown }] };
    });
    const where = { organizationId, ...(action && { action }), AND: words };

    const paging = pageWithin(await tx.auditEvent.count({ where }), page, EVENTS_A_PAGE);
    const rows = await tx.auditEvent.findMany({
      where,
      omit: { organizationId: true },
      orderBy: [{ createdAt: "desc" }, { id: "desc" }],
      skip: (paging.page - 1) * EVENTS_A_PAGE,
      take: EVENTS_A_PAGE,
    });
    const items = rows.map(({ repositoryId, subject, ...event }) => ({
      ...event,
      subject: repositoryId === null || held.includes(repositoryId) ? subject : null,
    }));
    const groups = await tx.auditEvent.groupBy({ by: ["action"], where: { organizationId } });
    return {
      organization: await readOrganization(tx, organizationId),
      events: { ...paging, items },
      actions: groups.map((group) => group.action).sort(),
    };
  });
}
