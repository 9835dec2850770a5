import type { Transaction } from "@proctor/db";
import { monthOf } from "../ledger/month.ts";
import { DAY_MS } from "./projection.ts";
import type { Usage } from "./usage.ts";

export async function readDays(
  tx: Transaction,
  organizationId: string,
  now: Date,
): Promise<Usage["days"]> {
  const month = monthOf(now);
  const length = (monthOf(now, 1).getTime() - month.getTime()) / DAY_MS;
  const today = now.getUTCDate() - 1;
  // The clocks of the machines that wrote the entries may differ from this one's.
  const rows = await tx.$queryRaw<{ index: number; seconds: number }[]>`
    SELECT greatest(0, least(created_at::date - month, ${today}::int)) AS index,
           sum(seconds)::int AS seconds
    FROM usage_entries
    WHERE organization_id = ${organizationId}::uuid AND month = ${month}::date AND kind = 'used'
    GROUP BY 1`;
  const used = new Map(rows.map(({ index, seconds }) => [index, seconds]));
  return Array.from({ length }, (_, index) => ({
    day: new Date(month.getTime() + index * DAY_MS),
    seconds: index > today ? null : (used.get(index) ?? 0),
  }));
}
