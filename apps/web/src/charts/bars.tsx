import type { ReactNode } from "react";
import { heightOf, middleOf, rounded, type Scale } from "./scales.ts";

export interface Series {
  name: string;
  /** A CSS colour. */
  color: string;
  values: number[];
}

const WIDEST_BAR = 7;

/** Stacked from zero: upwards, and downwards for values below it. */
export function Bars({ series, scale }: { series: Series[]; scale: Scale }): ReactNode {
  return series.map(({ name, color, values }, layer) => {
    const width = rounded(Math.min(70 / values.length, WIDEST_BAR));
    const bars = values.map((value, column) => {
      if (value === 0) return "";
      const start = series
        .slice(0, layer)
        .map((under) => under.values[column] ?? 0)
        .reduce((sum, under) => (under * value > 0 ? sum + under : sum), 0);
      const left = rounded(middleOf(column, values.length) - width / 2);
      return `M${left} ${heightOf(scale, start)}V${heightOf(scale, start + value)}h${width}V${heightOf(scale, start)}Z`;
    });
    return <path key={name} d={bars.join("")} style={{ fill: color }} />;
  });
}

export function Legend({ series }: { series: Series[] }): ReactNode {
  return (
    <span aria-hidden className="flex flex-wrap gap-x-3">
      {series.map(({ name, color }) => (
        <span key={name} className="flex items-center gap-1.5">
          <span className="size-2.5 rounded-xs" style={{ background: color }} />
          {name}
        </span>
      ))}
    </span>
  );
}
