import type { Limits, Usage } from "@proctor/platform";
import type { ReactNode } from "react";
import { StatRow, type Stat } from "../controls/stat-row.tsx";
import { formatCount } from "../wording/quantities.ts";
import { LIMIT_NAMES, formatLimit, formatMinutes } from "./usage-text.ts";

export function LimitMeters({ usage }: { usage: Usage }): ReactNode {
  const { limits, taken, reservedSeconds } = usage;
  function stat(limit: keyof Limits, used: number, when: string, value = formatCount(used)): Stat {
    const share = Math.min(used / limits[limit], 1);
    const note = (
      <>
        of {formatLimit(limits[limit])} {when}
        <span aria-hidden className="mt-2 mb-1 block h-1.5 overflow-hidden rounded-full bg-line">
          <span className="block h-full bg-accent-fill" style={{ width: `${100 * share}%` }} />
        </span>
      </>
    );
    return { name: LIMIT_NAMES[limit], value, note };
  }
  const reserved =
    reservedSeconds > 0 ? `, counting ${formatMinutes(reservedSeconds)} reserved` : "";
  return (
    <StatRow
      label="Limits"
      stats={[
        stat(
          "workerMinutes",
          taken.seconds / 60,
          `this month${reserved}`,
          formatMinutes(taken.seconds),
        ),
        stat("agentRuns", taken.agentRuns, "this month"),
        stat("privateRepositories", taken.privateRepositories, ""),
        stat("runsAtOnce", taken.runsAtOnce, "now"),
      ]}
    />
  );
}
