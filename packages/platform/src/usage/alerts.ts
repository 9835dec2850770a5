import { PLANS, isBillingOn } from "@proctor/billing";
import type { RepositoryRow, Transaction } from "@proctor/db";
import { FIRST_RESERVATION_SECONDS, sumEntries } from "../ledger/balance.ts";
import { monthOf } from "../ledger/month.ts";
import { readPlaces } from "../ledger/places.ts";

/** What members should know before a run is refused, or once they are. */
export type UsageAlert =
  | { kind: "minutes" | "agentRuns" | "cap"; percent: number; isReached: boolean; renewsAt: Date }
  | { kind: "overdue" | "unpaid" | "unplaced" };

const WARN_AT_PERCENT = 80;

/** The organization's, and with a repository that one's too. With no billing, it reads nothing. */
export async function readAlerts(
  tx: Transaction,
  organizationId: string,
  repository?: RepositoryRow,
): Promise<UsageAlert[]> {
  if (!isBillingOn()) return [];
  const { plan, paymentFailed } = await tx.organization.findUniqueOrThrow({
    where: { id: organizationId },
  });
  const month = monthOf(new Date());
  const { workerMinutes, agentRuns } = PLANS[plan].limits;
  const taken = await sumEntries(tx, { organizationId, month });
  const alerts: UsageAlert[] = [];
  /** `least` is what a run needs to be accepted. */
  function weigh(
    kind: "minutes" | "agentRuns" | "cap",
    used: number,
    limit: number,
    least: number,
  ) {
    const isReached = limit - used < least;
    const percent = isReached ? 100 : Math.floor((100 * used) / limit);
    if (percent < WARN_AT_PERCENT) return;
    alerts.push({ kind, percent, isReached, renewsAt: monthOf(month, 1) });
  }

  if (paymentFailed) alerts.push({ kind: plan === "free" ? "unpaid" : "overdue" });
  weigh("minutes", taken.seconds, workerMinutes * 60, FIRST_RESERVATION_SECONDS);
  weigh("agentRuns", taken.agentRuns, agentRuns, 1);
  if (!repository) return alerts;

  const { id: repositoryId, minutesCap, isPublic } = repository;
  if (minutesCap !== null) {
    const { seconds } = await sumEntries(tx, { organizationId, month, repositoryId });
    weigh("cap", seconds, minutesCap * 60, FIRST_RESERVATION_SECONDS);
  }
  if (!isPublic) {
    const { holders, places } = await readPlaces(tx, organizationId);
    const isLeftOut = holders.length >= places && !holders.includes(repositoryId);
    if (isLeftOut) alerts.push({ kind: "unplaced" });
  }
  return alerts;
}
