import { ROOM_SEVERITIES } from "@proctor/core";
import type { RoomTrend } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { Bars } from "../charts/bars.tsx";
import { Chart } from "../charts/chart.tsx";
import { Figures } from "../charts/figures.tsx";
import { roundScale } from "../charts/scales.ts";
import { Panel } from "../controls/panel.tsx";
import { findingsView } from "../findings/findings-view.ts";
import { formatCount } from "../wording/quantities.ts";

const TITLE = "Open findings of rooms";

export function RoomChart({
  rooms: { open, points },
  repositoryId,
}: {
  rooms: RoomTrend;
  repositoryId: string;
}): ReactNode {
  const values = points.map((point) => point.open);
  const scale = roundScale(0, Math.max(1, ...values));
  const now =
    ROOM_SEVERITIES.flatMap((each) => (open[each] > 0 ? `${open[each]} ${each}` : [])).join(", ") ||
    "none";
  const aside = (
    <Link
      href={findingsView(repositoryId, {}).href({ kind: "room" })}
      prefetch={false}
      className="link"
    >
      Open now: {now}
    </Link>
  );
  const columns = points.map(({ runId, number, ...counts }) => ({
    name: `Room run ${number}`,
    details: [
      `Room run ${number}`,
      `${counts.open} open`,
      `${counts.opened} opened`,
      `${counts.gone} gone`,
    ],
    href: `/runs/${runId}`,
  }));
  return (
    <Panel title={TITLE} aside={aside}>
      {points.length > 0 && (
        <>
          <Chart
            summary={`${TITLE}: ${now}`}
            scale={scale}
            formatTick={formatCount}
            columns={columns}
          >
            <Bars
              series={[{ name: "Open", color: "var(--color-accent-fill)", values }]}
              scale={scale}
            />
          </Chart>
          <Figures
            title={TITLE}
            headings={["Room run", "Open", "Opened", "Gone"]}
            rows={points.toReversed().map((point) => ({
              name: String(point.number),
              cells: [point.open, point.opened, point.gone].map(formatCount),
            }))}
          />
        </>
      )}
    </Panel>
  );
}
