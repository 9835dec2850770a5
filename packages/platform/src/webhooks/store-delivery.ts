import { storable, withTenant } from "@proctor/db";
import type { Hint } from "@proctor/github";
import { wakeSoon } from "../installations/wake-organization.ts";

export interface Delivery {
  id: string;
  installationId: number;
  hint: Hint;
}

/** Those that came while a write was under way. */
let gathering: { deliveries: Map<string, Delivery>; stored: Promise<void> } | undefined;
let lastWrite: Promise<unknown> = Promise.resolve();

/** Resolves once it is committed. Under load one transaction stores many, and no webhook waits for a timer. */
export function storeDelivery(delivery: Delivery): Promise<void> {
  if (!gathering) {
    const deliveries = new Map<string, Delivery>();
    const stored = lastWrite.then(() => {
      gathering = undefined;
      return write([...deliveries.values()]);
    });
    gathering = { deliveries, stored };
    lastWrite = Promise.allSettled([stored]);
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
