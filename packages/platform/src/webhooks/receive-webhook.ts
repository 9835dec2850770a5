import { isSigned, readWebhook } from "@proctor/github";
import { readApp, recentApp, type StoredApp } from "../app/stored-app.ts";
import { observeWebhook } from "../operations/metrics.ts";
import { storeDelivery } from "./store-delivery.ts";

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
  const isFrom = async (app: StoredApp | null): Promise<boolean> =>
    app !== null && isSigned(app.credentials.webhook_secret, body, signature);
  if (!(await isFrom(recentApp())) && !(await isFrom(await readApp()))) return "unsigned";
  if (!event || !id || !DELIVERY_ID.test(id)) return "malformed";
  let read: ReturnType<typeof readWebhook>;
  try {
    read = readWebhook(event, body);
  } catch {
    return "malformed";
  }
  if (!read) return "ignored";

  await storeDelivery({ id, ...read });
  return "stored";
}
