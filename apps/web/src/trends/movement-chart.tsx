import type { TrendPoint } from "@proctor/platform";
import type { ReactNode } from "react";
import { Bars, Legend } from "../charts/bars.tsx";
import { Chart } from "../charts/chart.tsx";
import { Figures } from "../charts/figures.tsx";
import { roundScale } from "../charts/scales.ts";
import { compareHref } from "../compare/compare-view.ts";
import { Panel } from "../controls/panel.tsx";
import { formatCount } from "../wording/quantities.ts";
import { columnsOf, pointName, runOf } from "./point-text.ts";

const TITLE = "Opened against gone";

export function MovementChart(props: { repositoryId: string; points: TrendPoint[] }): ReactNode {
  const { repositoryId, points } = props;
  const series = [
    { name: "Opened", color: "var(--color-missed-fill)", values: points.map((p) => p.opened) },
    { name: "Caught", color: "var(--color-caught-fill)", values: points.map((p) => -p.caught) },
    { name: "Code removed", color: "var(--color-muted)", values: points.map((p) => -p.removed) },
  ];
  const scale = roundScale(
    -Math.max(...points.map(goneAt)),
    Math.max(...points.map(({ opened }) => opened)),
  );
  const linkOf = (point: TrendPoint) => ({
    name: pointName(point),
    href:
      point.previousNumber === null
        ? runOf(point).href
        : compareHref(repositoryId, { base: point.previousNumber, head: point.number }),
  });
  const latest = points
    .slice(-1)
    .map((each) => `${pointName(each)}: ${detailsOf(each).join(", ")}`);
  return (
    <Panel title={TITLE} aside={<Legend series={series} />}>
      <Chart
        summary={[TITLE, ...latest].join(". ")}
        scale={scale}
        formatTick={(tick) => formatCount(Math.abs(tick))}
        columns={columnsOf(points, (point) => ({ ...linkOf(point), details: detailsOf(point) }))}
      >
        <Bars series={series} scale={scale} />
      </Chart>
      <Figures
        title={TITLE}
        headings={["Run", "Opened", "Gone", "Caught", "Code removed"]}
        rows={points.toReversed().map((point) => ({
          ...linkOf(point),
          cells: [point.opened, goneAt(point), point.caught, point.removed].map(formatCount),
        }))}
      />
    </Panel>
  );
}

function goneAt({ caught, removed }: TrendPoint): number {
  return caught + removed;
}

function detailsOf(point: TrendPoint): string[] {
  return [`${formatCount(point.opened)} opened`, `${formatCount(goneAt(point))} gone`];
}
