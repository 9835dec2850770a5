import type { BySeverity, TrendPoint } from "@proctor/platform";
import type { ReactNode } from "react";
import { Bars, Legend } from "../charts/bars.tsx";
import { Chart } from "../charts/chart.tsx";
import { Figures } from "../charts/figures.tsx";
import { roundScale } from "../charts/scales.ts";
import { Panel } from "../controls/panel.tsx";
import { SEVERITIES, SEVERITY_NAMES } from "../findings/finding-names.ts";
import { formatCount } from "../wording/quantities.ts";
import { columnsOf, runOf } from "./point-text.ts";

const TITLE = "Open findings over time";

export function totalOf({ high, medium, low }: BySeverity): number {
  return high + medium + low;
}

export function OpenChart({ points }: { points: TrendPoint[] }): ReactNode {
  const scale = roundScale(0, Math.max(...points.map(({ open }) => totalOf(open))));
  const series = SEVERITIES.map((severity) => ({
    name: SEVERITY_NAMES[severity],
    color: `var(--color-${severity})`,
    values: points.map(({ open }) => open[severity]),
  }));
  const detailsOf = ({ open }: TrendPoint): string[] =>
    SEVERITIES.map((severity) => `${formatCount(open[severity])} ${severity}`);
  const latest = points
    .slice(-1)
    .map((each) => `Run ${each.number}: ${detailsOf(each).join(", ")}`);
  return (
    <Panel title={TITLE} aside={<Legend series={series} />}>
      <Chart
        summary={[TITLE, ...latest].join(". ")}
        scale={scale}
        formatTick={formatCount}
        columns={columnsOf(points, (point) => ({ ...runOf(point), details: detailsOf(point) }))}
      >
        <Bars series={series} scale={scale} />
      </Chart>
      <Figures
        title={TITLE}
        headings={["Run", ...series.map(({ name }) => name)]}
        rows={points.toReversed().map((point) => ({
          ...runOf(point),
          cells: SEVERITIES.map((severity) => formatCount(point.open[severity])),
        }))}
      />
    </Panel>
  );
}
