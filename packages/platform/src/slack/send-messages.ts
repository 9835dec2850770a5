import { organizationsWithMessagesDue, withTenant } from "@proctor/db";
import { nextTry } from "../installations/next-try.ts";
import { toSlackBody, type Message } from "./message.ts";
import { unsealAddress } from "./sealed-address.ts";

const MOST_ATTEMPTS = 8;
const LONGEST_WAIT_SECONDS = 3600;

export interface Undelivered {
  problem: string;
  /** Absent where trying again would not help. */
  retryAfterSeconds?: number;
}

type Post = (url: string, body: object) => Promise<Undelivered | null>;

interface Claimed {
  id: string;
  repositoryId: string;
  content: Message;
  attempts: number;
  address: string;
}

/** Sends one due message of each organization, so that none can hold up the rest. */
export async function sendSlackMessages(post: Post, signal?: AbortSignal): Promise<void> {
  for (const organizationId of await organizationsWithMessagesDue()) {
    if (signal?.aborted) return;
    const message = await claimMessage(organizationId);
    if (!message) continue;
    const { id, repositoryId, content, attempts, address } = message;
    const failed = await post(await unsealAddress(repositoryId, address), toSlackBody(content));
    const data = { problem: failed?.problem ?? null, dueAt: failed && retryTime(failed, attempts) };
    await withTenant(organizationId, (tx) =>
      tx.slackMessage.updateMany({ where: { id, attempts }, data }),
    );
  }
}

/** Putting it off is the claim: no other worker takes it, unless this one dies. */
function claimMessage(organizationId: string): Promise<Claimed | undefined> {
  return withTenant(organizationId, async (tx) => {
    const lost = { webhook: { repository: { removedAt: { not: null } } } };
    await tx.slackMessage.updateMany({
      where: { dueAt: { lte: new Date() }, OR: [lost, { attempts: { gte: MOST_ATTEMPTS } }] },
      data: { dueAt: null, problem: "Proctor gave up sending it." },
    });
    const [claimed] = await tx.$queryRaw<Claimed[]>`
      UPDATE slack_messages m SET due_at = now() + interval '2 minutes', attempts = attempts + 1
      FROM slack_webhooks w
      WHERE w.repository_id = m.repository_id AND m.id = (
        SELECT id FROM slack_messages WHERE due_at <= now()
        ORDER BY due_at, id LIMIT 1 FOR UPDATE SKIP LOCKED)
      RETURNING m.id, m.repository_id AS "repositoryId", content, attempts, address`;
    return claimed;
  });
}

function retryTime({ retryAfterSeconds }: Undelivered, attempts: number): Date | null {
  if (retryAfterSeconds === undefined || attempts >= MOST_ATTEMPTS) return null;
  const asked = Date.now() + Math.min(retryAfterSeconds, LONGEST_WAIT_SECONDS) * 1000;
  return new Date(Math.max(asked, nextTry(attempts).getTime()));
}
