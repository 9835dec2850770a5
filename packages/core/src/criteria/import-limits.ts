import { badUsage } from "../runs/failure.ts";

export const MAX_CRITERIA_SOURCE_LENGTH = 100_000;
const MOST_CRITERIA = 200;
const LONGEST_CRITERION = 4000;

export function checkLength(criterion: string): string {
  if (criterion.length <= LONGEST_CRITERION) return criterion;
  const start = `${criterion.slice(0, 60)}…`;
  throw badUsage(`A criterion has more than ${LONGEST_CRITERION} characters.`, "Split it.", [
    start,
  ]);
}

/** Stops at a limit as soon as it is passed, since an outline can expand to far more than its text. */
export function gather(criteria: Iterable<string>): string[] {
  const found = new Set<string>();
  let count = 0;
  for (const text of criteria) {
    const criterion = checkLength(text).trim();
    if (criterion !== "") found.add(criterion);
    count += 1;
    if (count > MOST_CRITERIA)
      throw badUsage(`There are more than ${MOST_CRITERIA} criteria.`, "Import a part.");
  }
  return [...found];
}
