import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";

export interface SlackStatus {
  updatedAt: Date;
  /** The newest message. One that is not owed and has no problem was sent. */
  last: { createdAt: Date; isOwed: boolean; problem: string | null } | null;
}

/** Null where no webhook is set. Its address is never given back. */
export function getSlack(viewer: Viewer, id: string): Promise<SlackStatus | null> {
  return withAccess(viewer, "admin", { kind: "repository", id }, async (tx) => {
    const webhook = await tx.slackWebhook.findFirst({
      where: { repositoryId: id },
      select: { updatedAt: true, messages: { orderBy: { id: "desc" }, take: 1 } },
    });
    if (!webhook) return null;
    const [last = null] = webhook.messages.map(({ createdAt, dueAt, problem }) => ({
      createdAt,
      isOwed: dueAt !== null,
      problem,
    }));
    return { updatedAt: webhook.updatedAt, last };
  });
}
