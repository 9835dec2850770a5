import { withTenant } from "@proctor/db";
import { isSigned, readWebhook } from "@proctor/github";
import { readApp } from "../app/stored-app.ts";
import { wakeSoon } from "../installations/wake-organization.ts";
import { observeWebhook } from "../operations/metrics.ts";

export { MAX_WEBHOOK_BYTES } from "@proctor/github";

export interface Webhook {
  /** GitHub's id of the delivery. */
  id: string | null;
  event: string | null;
  signature: string | null;
  body: string;
}

export type Receipt = "stored" | "ignored" | "unsigned" | "malformed";

const DELIVERY_ID = /^[\w-]{1,100}$/;

/** Checks the signature and stores what to look at. It never waits for GitHub or for Redis. */
export function receiveWebhook(webhook: Webhook): Promise<Receipt> {
  return observeWebhook(() => storeWebhook(webhook));
}

async function storeWebhook({ id, event, signature, body }: Webhook): Promise<Receipt> {
  const secret = (await readApp())?.credentials.webhook_secret;
  if (!secret || !(await isSigned(secret, body, signature))) return "unsigned";
  if (!event || !id || !DELIVERY_ID.test(id)) return "malformed";
  let read: ReturnType<typeof readWebhook>;
  try {
    read = readWebhook(event, body);
  } catch {
    return "malformed";
  }
  if (!read) return "ignored";

  const { installationId, hint } = read;
  await withTenant(null, async (tx) => {
    const due = { dueAt: new Date(), failures: 0 };
    const data = { id, installationId, hint, ...due };
    await tx.webhookDelivery.createMany({ data, skipDuplicates: true });
    // A redelivery repeats the id. One that was handled stays so; one that failed starts again.
    await tx.webhookDelivery.updateMany({ where: { id, error: { not: null } }, data: due });
  });
  void wakeSoon(installationId);
  return "stored";
}
