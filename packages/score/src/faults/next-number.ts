/** The number plus one, without the float error in `0.14 + 1`; undefined if adding changes nothing. */
export function nextNumber(value: number): string | undefined {
  const next = Number.isInteger(value) ? value + 1 : Number((value + 1).toPrecision(15));
  return next === value ? undefined : String(next);
}
