import { PLANS } from "@proctor/billing";
import type { Viewer } from "../access/viewer.ts";
import { trySyncPlan } from "../billing/sync-plan.ts";
import { withPlan } from "../billing/with-plan.ts";
import { pageWithin } from "../history/paging.ts";
import { sumEntries } from "../ledger/balance.ts";
import { monthOf } from "../ledger/month.ts";
import { readOrganization } from "../organizations/organization.ts";
import { readAlerts } from "./alerts.ts";
import { project } from "./projection.ts";
import { readDays } from "./read-days.ts";
import { readRepositories } from "./read-repositories.ts";
import type { RepositoryUsage, Usage } from "./usage.ts";

const REPOSITORIES_A_PAGE = 20;
const PLAN_TRUSTED_MS = 60 * 60_000;

interface View {
  search?: string;
  page?: number;
  /** An admin is back from Checkout or the portal, perhaps ahead of the webhook. */
  isBackFromStripe?: boolean;
}

export async function getUsage(viewer: Viewer, id: string, view: View = {}): Promise<Usage> {
  const role = await withPlan(viewer, "reader", id, async (_, access) => access.role);
  const mayHaveChanged = role === "admin" && view.isBackFromStripe;
  const isConfirmed = await trySyncPlan(id, mayHaveChanged ? 0 : PLAN_TRUSTED_MS);
  return withPlan(viewer, "reader", id, async (tx, access) => {
    const now = new Date();
    const month = monthOf(now);
    const row = await tx.organization.findUniqueOrThrow({ where: { id } });
    const { limits } = PLANS[row.plan];
    const days = await readDays(tx, id, now);
    const usedSeconds = days.reduce((sum, { seconds }) => sum + (seconds ?? 0), 0);
    const taken = await sumEntries(tx, { organizationId: id, month });
    const running = await tx.run.count({
      where: { organizationId: id, steps: { some: { status: "running" } } },
    });
    const { readable, placesTaken, otherSeconds } = await readRepositories(tx, access, month);
    return {
      organization: await readOrganization(tx, id),
      role: access.role,
      plan: row.plan,
      planEndsAt: row.planEndsAt,
      isCustomer: row.stripeCustomerId !== null,
      isConfirmed,
      alerts: await readAlerts(tx, id),
      limits: { ...limits, runsAtOnce: row.runsAtOnce ?? limits.runsAtOnce },
      renewsAt: monthOf(now, 1),
      taken: { ...taken, privateRepositories: placesTaken, runsAtOnce: running },
      reservedSeconds: taken.seconds - usedSeconds,
      days,
      projection: project(usedSeconds, limits.workerMinutes * 60, now),
      repositories: pageOf(readable, view),
      otherSeconds,
      places: access.role === "admin" ? placesAmong(readable) : null,
    };
  });
}

function pageOf(all: RepositoryUsage[], { search = "", page }: View): Usage["repositories"] {
  const matching = all
    .filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()))
    .sort((a, b) => b.seconds - a.seconds);
  const paging = pageWithin(matching.length, page, REPOSITORIES_A_PAGE);
  const start = (paging.page - 1) * REPOSITORIES_A_PAGE;
  return { ...paging, items: matching.slice(start, start + REPOSITORIES_A_PAGE) };
}

function placesAmong(all: RepositoryUsage[]): Usage["places"] {
  const named = (...places: RepositoryUsage["place"][]) =>
    all.filter(({ place }) => places.includes(place)).map(({ id, name }) => ({ id, name }));
  const others = named("waiting", "none");
  return others.length > 0 ? { holders: named("held"), others } : null;
}
