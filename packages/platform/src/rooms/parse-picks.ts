import { InvalidInputError } from "../access/errors.ts";

const MOST_PICKS = 50;
const MOST_LENGTH = 200;

/** Scenarios' numbers or names, between commas or spaces. Only the checkout can say whether they exist. */
export function parsePicks(typed = ""): string[] {
  const picks = [...new Set(typed.split(/[\s,]+/).filter(Boolean))];
  if (picks.length > MOST_PICKS || picks.some(({ length }) => length > MOST_LENGTH))
    throw new InvalidInputError(
      `Name at most ${MOST_PICKS} scenarios, each in at most ${MOST_LENGTH} characters.`,
    );
  return picks;
}
