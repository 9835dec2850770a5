const FIRST_WAIT_MS = 4_000;
const LONGEST_WAIT_MS = 60 * 60_000;
/** About a day of trying, hourly at the end. */
const MAX_FAILURES = 28;
/** A refusal may be of a stale token, or of a request that had in fact been carried out. */
const MAX_REFUSALS = 2;

/** When to come back to something that has now failed this many times. */
export function nextTry(failures: number): Date {
  return new Date(Date.now() + Math.min(FIRST_WAIT_MS * 4 ** (failures - 1), LONGEST_WAIT_MS));
}

/** As `nextTry`, for a pull request or an issue. Null once it is given up. */
export function nextTryOfWrite(failures: number, wasRefused: boolean): Date | null {
  return failures < (wasRefused ? MAX_REFUSALS : MAX_FAILURES) ? nextTry(failures) : null;
}
