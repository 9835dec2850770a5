export const PAID_PLANS = ["team", "business"] as const;

export type PaidPlanName = (typeof PAID_PLANS)[number];
export type PlanName = "free" | PaidPlanName;

/** `Infinity` is no limit. */
export interface Limits {
  privateRepositories: number;
  /** A month. A worker minute is a minute of one sandbox's life. */
  workerMinutes: number;
  /** Repair, heal and room runs a month. */
  agentRuns: number;
  runsAtOnce: number;
}

export interface Plan {
  title: string;
  dollarsAMonth: number;
  limits: Limits;
}

export const PLANS: Record<PlanName, Plan> = {
  free: {
    title: "Free",
    dollarsAMonth: 0,
    limits: { privateRepositories: 1, workerMinutes: 500, agentRuns: 10, runsAtOnce: 1 },
  },
  team: {
    title: "Team",
    dollarsAMonth: 29,
    limits: { privateRepositories: 20, workerMinutes: 5000, agentRuns: 300, runsAtOnce: 4 },
  },
  business: {
    title: "Business",
    dollarsAMonth: 199,
    limits: {
      privateRepositories: Infinity,
      workerMinutes: 40_000,
      agentRuns: 3000,
      runsAtOnce: 16,
    },
  },
};

const NO_LIMITS: Limits = {
  privateRepositories: Infinity,
  workerMinutes: Infinity,
  agentRuns: Infinity,
  runsAtOnce: Infinity,
};

export function isBillingOn(): boolean {
  return Boolean(process.env.STRIPE_SECRET_KEY?.trim());
}

export function limitsOf(plan: PlanName): Limits {
  return isBillingOn() ? PLANS[plan].limits : NO_LIMITS;
}
