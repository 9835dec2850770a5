import type { Tally } from "@proctor/core";
import type { ReactNode } from "react";

/** Decoration: the figures always stand beside it. What was not examined stays grey. */
export function TallyBar({ tally, className }: { tally: Tally; className: string }): ReactNode {
  const parts = Object.entries({
    "bg-caught-fill": tally.caught,
    "bg-missed-fill": tally.missed - tally.unreached,
    striped: tally.unreached,
    "bg-line": tally.unexamined,
  }).filter(([, count]) => count > 0);
  return (
    <span
      aria-hidden
      className={`flex gap-0.5 overflow-hidden rounded-full empty:bg-line ${className}`}
    >
      {parts.map(([paint, count]) => (
        <span key={paint} className={`min-w-0.5 ${paint}`} style={{ flexGrow: count }} />
      ))}
    </span>
  );
}
