const NO_SUCH_CONTAINER = 404;
/** It is not running, or is already being removed. */
const CONFLICT = 409;

/** For a `catch` where a container that has ended is no error. */
export function unlessEnded(error: unknown): undefined {
  const { statusCode } = error as { statusCode?: number };
  if (statusCode === NO_SUCH_CONTAINER || statusCode === CONFLICT) return undefined;
  throw error;
}
