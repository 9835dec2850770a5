import type { Usage } from "@proctor/platform";
import type { ReactNode } from "react";
import { Bars, Legend } from "../charts/bars.tsx";
import { Chart } from "../charts/chart.tsx";
import { Figures } from "../charts/figures.tsx";
import { roundScale } from "../charts/scales.ts";
import { Panel } from "../controls/panel.tsx";
import { countOf, formatCount, formatDay } from "../wording/quantities.ts";
import { formatMinutes } from "./usage-text.ts";

const TITLE = "Worker minutes by day";

export function UsageChart({ usage }: { usage: Usage }): ReactNode {
  const { days, projection } = usage;
  const series = [
    {
      name: "Used",
      color: "var(--color-accent-fill)",
      values: days.map(({ seconds }) => (seconds ?? 0) / 60),
    },
    {
      name: "Projected",
      color: "var(--color-line-strong)",
      values: days.map(({ seconds }) => (seconds === null ? projection.secondsADay / 60 : 0)),
    },
  ];
  const scale = roundScale(0, Math.max(...series.flatMap(({ values }) => values)));
  const outlook = outlookOf(usage);
  const columns = days.map(({ day, seconds }) => {
    const minutes = formatMinutes(seconds ?? projection.secondsADay);
    const name = formatDay(day);
    return { name, details: [name, `${minutes} min ${seconds === null ? "projected" : "used"}`] };
  });
  return (
    <Panel title={TITLE} aside={<Legend series={series} />}>
      <p className="-mt-2 px-4 pb-3 text-muted">{outlook}</p>
      <Chart
        summary={`${TITLE}. ${outlook}`}
        scale={scale}
        formatTick={formatCount}
        columns={columns}
      >
        <Bars series={series} scale={scale} />
      </Chart>
      <Figures
        title={TITLE}
        headings={["Day", "Minutes"]}
        rows={days
          .toReversed()
          .flatMap(({ day, seconds }) =>
            seconds === null ? [] : { name: formatDay(day), cells: [formatMinutes(seconds)] },
          )}
      />
    </Panel>
  );
}

function outlookOf({ projection: { seconds, runsOutAt }, limits }: Usage): string {
  if (seconds === 0) return "No run has used any this month.";
  const minutes = countOf(Math.ceil(seconds / 60), "minute");
  const total = `At this rate the month comes to ${minutes}, against the plan’s ${formatCount(limits.workerMinutes)}.`;
  return runsOutAt ? `${total} They would run out on ${formatDay(runsOutAt)}.` : total;
}
