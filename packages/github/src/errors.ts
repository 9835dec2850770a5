import { RequestError } from "@octokit/request-error";

const LEAST_WAIT_MS = 60_000;

/** GitHub refused a request or did not answer it. */
export function isGitHubError(error: unknown): error is RequestError {
  return error instanceof RequestError;
}

/** When a request that met a rate limit may be made again. Null for any other error. */
export function retryAt(error: unknown, now: number = Date.now()): Date | null {
  if (!isGitHubError(error) || (error.status !== 403 && error.status !== 429)) return null;
  const headers = error.response?.headers ?? {};
  const seconds = Number(headers["retry-after"]);
  if (seconds >= 0) return new Date(now + seconds * 1000);
  const reset = Number(headers["x-ratelimit-reset"]);
  if (headers["x-ratelimit-remaining"] === "0" && reset > 0) return new Date(reset * 1000);
  // A secondary limit may come with no header, and then only its message tells it from a refusal.
  const isLimit = error.status === 429 || /rate limit/i.test(error.message);
  return isLimit ? new Date(now + LEAST_WAIT_MS) : null;
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return isGitHubError(error) && statuses.includes(error.status) && retryAt(error) === null;
}

/** Null where GitHub answers with one of these statuses. */
export async function nullOn<T>(statuses: number[], request: Promise<T>): Promise<T | null> {
  try {
    return await request;
  } catch (error) {
    if (hasStatus(error, ...statuses)) return null;
    throw error;
  }
}
