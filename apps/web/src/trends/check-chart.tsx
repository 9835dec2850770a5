import type { CheckPoint, Trends } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { Bars, Legend } from "../charts/bars.tsx";
import { Chart } from "../charts/chart.tsx";
import { Figures } from "../charts/figures.tsx";
import { roundScale } from "../charts/scales.ts";
import { Panel } from "../controls/panel.tsx";
import type { FindingsView } from "../findings/findings-view.ts";
import { formatCount } from "../wording/quantities.ts";

const TITLE = "What checks stopped in pull requests";
const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });

export function CheckChart(props: { checks: Trends["checks"]; findings: FindingsView }): ReactNode {
  const { points, daysAPoint } = props.checks;
  if (points.length === 0) return null;
  const series = [
    { name: "Found", color: "var(--color-accent-fill)", values: points.map((p) => p.found) },
    { name: "Gone", color: "var(--color-muted)", values: points.map((p) => -p.gone) },
    { name: "Accepted", color: "var(--color-medium)", values: points.map((p) => -p.accepted) },
  ];
  const scale = roundScale(
    -Math.max(...points.map(({ gone, accepted }) => gone + accepted)),
    Math.max(...points.map(({ found }) => found)),
  );
  const nameOf = ({ from }: CheckPoint): string => DAY.format(from);
  const href = props.findings.href({ kind: "check", sort: "newest" });
  const columns = points.map((point) => ({
    name: nameOf(point),
    details: [nameOf(point), ...detailsOf([point])],
    href,
  }));
  const aside = (
    <span className="flex flex-wrap gap-x-4">
      <Legend series={series} />
      <Link href={href} prefetch={false} className="link">
        See these findings
      </Link>
    </span>
  );
  return (
    <Panel title={TITLE} aside={aside}>
      <Chart
        summary={`${TITLE}. ${detailsOf(points).join(", ")}`}
        scale={scale}
        formatTick={(tick) => formatCount(Math.abs(tick))}
        columns={columns}
      >
        <Bars series={series} scale={scale} />
      </Chart>
      <Figures
        title={TITLE}
        headings={[daysAPoint > 1 ? `${daysAPoint} days from` : "Day", "Found", "Gone", "Accepted"]}
        rows={points.toReversed().map((point) => ({
          name: nameOf(point),
          cells: [point.found, point.gone, point.accepted].map(formatCount),
        }))}
      />
    </Panel>
  );
}

function detailsOf(points: CheckPoint[]): string[] {
  return (["found", "gone", "accepted"] as const).map(
    (what) => `${formatCount(points.reduce((sum, point) => sum + point[what], 0))} ${what}`,
  );
}
