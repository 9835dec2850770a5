import { InvalidInputError } from "../access/errors.ts";

const MAX_PATTERNS = 20;
const MAX_LENGTH = 100;
/** Matching backtracks, so each wildcard multiplies the time that a long name can take. */
const MAX_WILDCARDS = 3;
/** The matcher would read brackets, `!` and the like as a regular expression or a negation. */
const PLAIN_GLOB = /^[\p{L}\p{N}_.\-/@#*?]+$/u;

/** Drops blanks and repeats, and refuses what is not a plain glob. */
export function parseBranchPatterns(given: string[]): string[] {
  const patterns = [...new Set(given.map((pattern) => pattern.trim()).filter(Boolean))];
  if (patterns.length > MAX_PATTERNS) {
    throw new InvalidInputError(`Give at most ${MAX_PATTERNS} branch patterns.`);
  }
  for (const pattern of patterns) {
    if (pattern.length > MAX_LENGTH) {
      throw new InvalidInputError(`A branch pattern can have at most ${MAX_LENGTH} characters.`);
    }
    if (!PLAIN_GLOB.test(pattern)) {
      throw new InvalidInputError(
        `“${pattern}” is not a branch pattern. Use letters, digits, _ . - / @ # and the wildcards * ** ?, with one pattern on each line.`,
      );
    }
    if ((pattern.match(/\*{1,2}/g)?.length ?? 0) > MAX_WILDCARDS) {
      throw new InvalidInputError(`“${pattern}” has more than ${MAX_WILDCARDS} of * and **.`);
    }
  }
  return patterns;
}
