import { withTenant } from "@proctor/db";
import { hintSchema, retryAt, type Hint } from "@proctor/github";
import { nextTry } from "../installations/next-try.ts";
import { followHint } from "./follow-hint.ts";

/** About five hours of trying. By then the schedule has long since looked at the same thing. */
const MAX_FAILURES = 10;

/** Follows the installation's oldest due delivery, and returns whether there was one. */
export async function followNextDelivery(installationId: number): Promise<boolean> {
  const due = { installationId, dueAt: { lte: new Date() } };
  const alike = await withTenant(null, async (tx) => {
    const next = await tx.webhookDelivery.findFirst({
      where: due,
      orderBy: [{ dueAt: "asc" }, { id: "asc" }],
    });
    // One look at how things stand answers every delivery that asks for it.
    const where = { ...due, hint: { equals: next?.hint ?? {} } };
    return next ? tx.webhookDelivery.findMany({ where }) : [];
  });
  const [first] = alike;
  if (!first) return false;

  const settle = (data: { dueAt: Date | null; error: string | null; failures?: number }) =>
    withTenant(null, (tx) =>
      tx.webhookDelivery.updateMany({ where: { id: { in: alike.map(({ id }) => id) } }, data }),
    );
  let hint: Hint | undefined;
  try {
    hint = hintSchema.parse(first.hint);
    await followHint(installationId, hint);
  } catch (error) {
    const limitEndsAt = retryAt(error);
    const failures = Math.min(...alike.map((each) => each.failures)) + (limitEndsAt ? 0 : 1);
    // No schedule would ask for a deletion again.
    const isOwed = failures < MAX_FAILURES || hint?.kind === "deletion";
    const dueAt = limitEndsAt ?? (isOwed ? nextTry(failures) : null);
    await settle({ dueAt, failures, error: String(error).slice(0, 1000) });
    throw error;
  }
  await settle({ dueAt: null, error: null });
  return true;
}
