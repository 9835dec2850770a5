import { formatScore } from "@proctor/core";
import type { TrendPoint } from "@proctor/platform";
import type { ReactNode } from "react";
import { Chart } from "../charts/chart.tsx";
import { Figures } from "../charts/figures.tsx";
import { Line } from "../charts/line.tsx";
import { scoreScale } from "../charts/scales.ts";
import { Panel } from "../controls/panel.tsx";
import { formatDay } from "../wording/quantities.ts";
import { columnsOf, runOf } from "./point-text.ts";

const TITLE = "Score over time";

export function ScoreChart(props: { points: TrendPoint[]; aside?: ReactNode }): ReactNode {
  const { points, aside = "The share of planted faults that the tests caught" } = props;
  const scores = points.map(({ score }) => score);
  const scale = scoreScale(scores.filter((score) => score !== null));
  const ends = points.filter((_, index) => index === 0 || index === points.length - 1);
  const summary = ends.map((point) => `Run ${point.number}: ${scoreOf(point)}`).join(". ");
  return (
    <Panel title={TITLE} aside={aside}>
      <Chart
        summary={`${TITLE}. ${summary}`}
        scale={scale}
        formatTick={(tick) => `${tick}%`}
        columns={columnsOf(points, (point) => ({ ...runOf(point), details: [scoreOf(point)] }))}
      >
        <Line values={scores} scale={scale} />
      </Chart>
      <Figures
        title={TITLE}
        headings={["Run", "Day", "Score"]}
        rows={points
          .toReversed()
          .map((point) => ({ ...runOf(point), cells: [formatDay(point.at), scoreOf(point)] }))}
      />
    </Panel>
  );
}

function scoreOf({ score }: TrendPoint): string {
  return score === null ? "No score" : formatScore(score);
}
