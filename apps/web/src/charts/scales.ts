/** The values of a chart's grid lines, from the bottom up. The first and last are its ends. */
export type Scale = number[];

const INTERVALS = 4;

/** Whole, round steps that take in both values. */
export function roundScale(low: number, high: number): Scale {
  const least = Math.max((high - low) / INTERVALS, 1);
  const magnitude = 10 ** Math.floor(Math.log10(least));
  const step = magnitude * ([1, 2, 5].find((each) => each * magnitude >= least) ?? 10);
  const first = Math.floor(low / step);
  const last = Math.max(Math.ceil(high / step), first + 1);
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

/** Leaves a margin, so that a change of a fraction of a point does not fill the chart. */
export function scoreScale(scores: number[]): Scale {
  if (scores.length === 0) return roundScale(0, 100);
  return roundScale(Math.max(Math.min(...scores) - 2, 0), Math.min(Math.max(...scores) + 2, 100));
}

/** How far down the chart a value is, in percent. */
export function heightOf(scale: Scale, value: number): number {
  const [low, high] = [scale[0] ?? 0, scale.at(-1) ?? 1];
  return rounded((100 * (high - value)) / (high - low));
}

/** How far across the chart the middle of a column is, in percent. */
export function middleOf(column: number, columns: number): number {
  return rounded((100 * (column + 0.5)) / columns);
}

export function rounded(percent: number): number {
  return Math.round(percent * 100) / 100;
}
