import { InvalidInputError } from "../access/errors.ts";

type Range = [least: number, most: number];

/** A comma counts only between thousands, since `2,50` could be meant as 2.5. */
export function amount(typed = "", name: string, [least, most]: Range): number | undefined {
  const text = typed.trim().replace(/^\$ ?/, "");
  if (text === "") return undefined;
  const isNumber = /^([1-9]\d{0,2}([, _]\d{3})+|\d*)(\.\d+)?$/.test(text);
  const value = Number(text.replace(/[, _]/g, ""));
  if (isNumber && value >= least && value <= most) return value;
  const range = [least, most].map((each) => each.toLocaleString("en")).join(" to ");
  throw new InvalidInputError(`${name} must be a number from ${range}.`);
}

export function count(typed: string | undefined, name: string, range: Range): number | undefined {
  const value = amount(typed, name, range);
  if (value === undefined || Number.isInteger(value)) return value;
  throw new InvalidInputError(`${name} must be a whole number.`);
}
