/** "Up 2.5 points", in the steps that scores are shown in. */
export function scoreChange(from: number, to: number): string {
  const tenths = Math.floor(to * 10 + 1e-9) - Math.floor(from * 10 + 1e-9);
  if (tenths === 0) return "No change";
  const points = Math.abs(tenths) / 10;
  return `${tenths > 0 ? "Up" : "Down"} ${points} ${points === 1 ? "point" : "points"}`;
}
