import { setTimeout as sleep } from "node:timers/promises";
import { storable, withTenant } from "@proctor/db";
import type { Hint } from "@proctor/github";
import { wakeSoon } from "../installations/wake-organization.ts";

export interface Delivery {
  id: string;
  installationId: number;
  hint: Hint;
}

/** A transaction costs more than a webhook does, so back to back they would take most of a core. */
const BETWEEN_WRITES_MS = 25;

/** Those that came during the last write, or since. */
let gathering: { deliveries: Map<string, Delivery>; stored: Promise<void> } | undefined;
let lastWrite: Promise<unknown> = Promise.resolve();

/** Resolves once it is committed. A lone one is written at once, and under load one transaction stores many. */
export function storeDelivery(delivery: Delivery): Promise<void> {
  if (!gathering) {
    const deliveries = new Map<string, Delivery>();
    const stored = lastWrite.then(() => {
      gathering = undefined;
      return write([...deliveries.values()]);
    });
    gathering = { deliveries, stored };
    lastWrite = Promise.allSettled([stored]).then(() => sleep(BETWEEN_WRITES_MS));
  }
  gathering.deliveries.set(delivery.id, delivery);
  return gathering.stored;
}

async function write(deliveries: Delivery[]): Promise<void> {
  // A redelivery repeats the id. One that was handled stays so; one that failed starts again.
  await withTenant(
    null,
    (tx) => tx.$executeRaw`
      INSERT INTO webhook_deliveries AS d (id, installation_id, hint, due_at)
      SELECT id, installation_id, hint::jsonb, ${new Date()}::timestamptz
      FROM unnest(${deliveries.map(({ id }) => id)}::text[],
                  ${deliveries.map(({ installationId }) => installationId)}::bigint[],
                  ${deliveries.map(({ hint }) => JSON.stringify(storable(hint)))}::text[])
        AS given (id, installation_id, hint)
      ORDER BY id
      ON CONFLICT (id) DO UPDATE SET due_at = excluded.due_at, failures = 0 WHERE d.error IS NOT NULL`,
  );
  void wakeSoon([...new Set(deliveries.map(({ installationId }) => installationId))]);
}
