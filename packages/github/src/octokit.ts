import { Octokit as Core } from "@octokit/core";
import { paginateRest } from "@octokit/plugin-paginate-rest";
import { githubUrls } from "./urls.ts";

const TIMEOUT_MS = 20_000;
export const PER_PAGE = 100;

const Paging = Core.plugin(paginateRest);
export type Octokit = InstanceType<typeof Paging>;

/** It never retries or waits: callers keep what is owed, and `retryAt` says when to come back. */
export function octokitClass(): typeof Paging {
  return Paging.defaults({
    baseUrl: githubUrls().api,
    userAgent: "proctor",
    request: {
      fetch: (url: string, init: RequestInit) =>
        fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) }),
    },
  });
}
