import type { TrendPoint } from "@proctor/platform";
import type { Column } from "../charts/columns.tsx";
import { formatDay } from "../wording/quantities.ts";

export function pointName({ firstNumber, number }: TrendPoint): string {
  return firstNumber === number ? `Run ${number}` : `Runs ${firstNumber} to ${number}`;
}

/** Days would name every column alike while all the runs are from the last few. */
export function columnsOf(
  points: TrendPoint[],
  describe: (point: TrendPoint) => { name: string; details: string[]; href: string },
): Column[] {
  const days = new Set(points.map(({ at }) => formatDay(at)));
  return points.map((point) => {
    const { name, details, href } = describe(point);
    return {
      name: days.size > 7 ? formatDay(point.at) : `Run ${point.number}`,
      details: [`${name} · ${formatDay(point.at)}`, ...details],
      href,
    };
  });
}

/** The run that a point's score and open findings are of. */
export function runOf({ number, runId }: TrendPoint): { name: string; href: string } {
  return { name: `Run ${number}`, href: `/runs/${runId}` };
}
