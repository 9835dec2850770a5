import type { Limits } from "@proctor/platform";
import { formatCount } from "../wording/quantities.ts";

export const LIMIT_NAMES: Record<keyof Limits, string> = {
  workerMinutes: "Worker minutes",
  agentRuns: "Repair, heal and room runs",
  privateRepositories: "Private repositories",
  runsAtOnce: "Runs at once",
};

/** "0.4" or "1,250". */
export function formatMinutes(seconds: number): string {
  return (seconds / 60).toLocaleString("en", { maximumFractionDigits: 1 });
}

export function formatLimit(limit: number): string {
  return limit === Infinity ? "any number" : formatCount(limit);
}
