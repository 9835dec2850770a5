import type { Transaction } from "@proctor/db";
import type { Hint } from "@proctor/github";

/** Its id cannot be one of GitHub's, and is the same each time, so the rows do not pile up. */
export function scheduledId(installationId: number, hint: Hint): string {
  return `${installationId} ${Object.values(hint).join(" ")}`;
}

/** Has hints followed as if webhooks had brought them: the first now, the others one by one. */
export async function scheduleHints(
  tx: Transaction,
  installationId: number,
  hints: Hint[],
  spacingMs = 0,
): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO webhook_deliveries AS d (installation_id, id, hint, due_at)
    SELECT ${installationId}::bigint, id, hint::jsonb,
           ${new Date()}::timestamptz + (n - 1) * ${spacingMs}::int * interval '1 millisecond'
    FROM unnest(${hints.map((hint) => scheduledId(installationId, hint))}::text[],
                ${hints.map((hint) => JSON.stringify(hint))}::text[]) WITH ORDINALITY AS h (id, hint, n)
    ON CONFLICT (id) DO UPDATE
      SET due_at = least(d.due_at, excluded.due_at), failures = 0, received_at = now()`;
}
