import type { ReactNode } from "react";
import { Columns, type Column } from "./columns.tsx";
import { heightOf, middleOf, type Scale } from "./scales.ts";

interface Props {
  /** What the picture says, for those who cannot see it. */
  summary: string;
  scale: Scale;
  formatTick: (value: number) => string;
  columns: Column[];
  /** The marks, in a box of 100 by 100 that stretches to fit. */
  children: ReactNode;
}

const MAX_NAMES = 4;

/** Only the marks are SVG. The text is HTML, so that it keeps its size at any width. */
export function Chart({ summary, scale, formatTick, columns, children }: Props): ReactNode {
  const namesApart = Math.ceil(columns.length / MAX_NAMES);
  const isNamed = (index: number) => index % namesApart === Math.floor((namesApart - 1) / 2);
  return (
    <div className="relative mt-2 mr-4 mb-8 ml-14 h-44 text-[0.6875rem] text-muted tabular-nums">
      <div aria-hidden>
        {scale.map((tick) => (
          <div key={tick} className="chart-grid-line" style={{ top: `${heightOf(scale, tick)}%` }}>
            <span>{formatTick(tick)}</span>
          </div>
        ))}
        {columns.map(
          ({ name }, index) =>
            isNamed(index) && (
              <span
                key={index}
                className="absolute top-full mt-1.5 -translate-x-1/2 whitespace-nowrap"
                style={{ left: `${middleOf(index, columns.length)}%` }}
              >
                {name}
              </span>
            ),
        )}
      </div>
      <svg
        role="img"
        aria-label={summary}
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        className="chart-marks absolute size-full"
      >
        {children}
      </svg>
      <Columns columns={columns} />
    </div>
  );
}
