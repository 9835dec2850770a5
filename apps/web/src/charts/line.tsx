import type { ReactNode } from "react";
import { heightOf, middleOf, type Scale } from "./scales.ts";

interface Props {
  values: (number | null)[];
  scale: Scale;
  /** With more values than this, only the end of the line has a dot. */
  mostDots?: number;
}

/** A value that is unknown breaks the line, which would otherwise claim to know it. */
export function Line({ values, scale, mostDots = 20 }: Props): ReactNode {
  const stretches: { x: number; y: number }[][] = [[]];
  for (const [index, value] of values.entries()) {
    if (value === null) stretches.push([]);
    else stretches.at(-1)?.push({ x: middleOf(index, values.length), y: heightOf(scale, value) });
  }
  return stretches.map((points, index) => {
    const [first, last] = [points[0], points.at(-1)];
    if (!first || !last) return null;
    const line = `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
    const dotted = values.length <= mostDots ? points : [last];
    return (
      <g key={index} className="fill-none stroke-accent">
        <path d={`${line}V100H${first.x}Z`} className="fill-accent/10 stroke-none" />
        <path d={line} strokeWidth={2} />
        {/* A circle would stretch with the box; the round end of a stroke does not. */}
        <path d={dotted.map(({ x, y }) => `M${x} ${y}h0`).join("")} strokeWidth={7} />
      </g>
    );
  });
}
