import type { Limits, PlanName } from "@proctor/billing";
import type { Role } from "../access/viewer.ts";
import type { Paged } from "../history/paging.ts";
import type { Amount } from "../ledger/balance.ts";
import type { Organization } from "../organizations/organization.ts";
import type { UsageAlert } from "./alerts.ts";
import type { Projection } from "./projection.ts";

/** An organization's month so far. */
export interface Usage {
  organization: Organization;
  /** The viewer's, in the organization as a whole. */
  role: Role;
  plan: PlanName;
  planEndsAt: Date | null;
  /** Whether the portal has anything to show. */
  isCustomer: boolean;
  /** False when Stripe should have been asked for the plan and did not answer. */
  isConfirmed: boolean;
  alerts: UsageAlert[];
  limits: Limits;
  renewsAt: Date;
  /** What counts against the limits, which includes `reservedSeconds`. */
  taken: Amount & { privateRepositories: number; runsAtOnce: number };
  reservedSeconds: number;
  /** Every day of the month, with what the runs that ended on it used. Null for one to come. */
  days: { day: Date; seconds: number | null }[];
  projection: Projection;
  /** Those that the viewer may read, most used first. */
  repositories: Paged<RepositoryUsage>;
  /** Of repositories that were removed, or that the viewer may not read. */
  otherSeconds: number;
  /** For an admin, while some private repository has no place. By name. */
  places: Record<"holders" | "others", { id: string; name: string }[]> | null;
}

export interface RepositoryUsage {
  id: string;
  name: string;
  seconds: number;
  minutesCap: number | null;
  /** One that is `waiting` takes a free place with its next run. */
  place: "public" | "held" | "waiting" | "none";
}
