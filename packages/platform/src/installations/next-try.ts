const FIRST_WAIT_MS = 4_000;
const LONGEST_WAIT_MS = 60 * 60_000;

/** When to come back to something that has now failed this many times. */
export function nextTry(failures: number): Date {
  return new Date(Date.now() + Math.min(FIRST_WAIT_MS * 4 ** (failures - 1), LONGEST_WAIT_MS));
}
