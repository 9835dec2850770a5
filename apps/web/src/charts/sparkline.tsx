import { formatScore } from "@proctor/core";
import type { ReactNode } from "react";
import { Line } from "./line.tsx";
import { scoreScale } from "./scales.ts";

/** Oldest first. One score is no trend, and draws nothing. */
export function Sparkline({ scores }: { scores: number[] }): ReactNode {
  const [first, last] = [scores[0], scores.at(-1)];
  if (scores.length < 2 || first === undefined || last === undefined) return null;
  return (
    <svg
      role="img"
      aria-label={`From ${formatScore(first)} to ${formatScore(last)} over ${scores.length} runs`}
      viewBox="0 0 100 100"
      preserveAspectRatio="none"
      className="chart-marks h-8 w-28 shrink-0"
    >
      <Line values={scores} scale={scoreScale(scores)} mostDots={0} />
    </svg>
  );
}
