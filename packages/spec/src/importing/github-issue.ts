import { badUsage } from "@proctor/core";
import { z } from "zod";

const TIMEOUT_MS = 30_000;
const NAME = String.raw`(?<repository>[\w-]+/(?!\.\.?[/#])[\w.-]+)`;
const SHORT = new RegExp(String.raw`^${NAME}#(?<number>\d+)$`);
const LINK = new RegExp(
  String.raw`^(?:https?://(?:www\.)?(?<host>[^/]+)|github\.com)/${NAME}/(?:issues|pull)/(?<number>\d+)(?:[/?#].*)?$`,
  "i",
);

const issueSchema = z.object({ body: z.string().nullish() });

export interface IssueName {
  /** Absent from `owner/name#7`. */
  host: string | undefined;
  repository: string;
  number: string;
}

export interface IssueAccess {
  env: Readonly<Record<string, string | undefined>>;
  signal?: AbortSignal | undefined;
}

export function issueName(typed: string): IssueName | undefined {
  const { host, repository, number } = (SHORT.exec(typed) ?? LINK.exec(typed))?.groups ?? {};
  return repository && number ? { host: host?.toLowerCase(), repository, number } : undefined;
}

/** Asks only the API that the environment names, so a link cannot draw the token to its own host. */
export async function readIssue(issue: IssueName, { env, signal }: IssueAccess): Promise<string> {
  const name = `${issue.repository}#${issue.number}`;
  const refuse = (cause: string, advice: string) =>
    badUsage(`${name} cannot be read: ${cause}.`, advice);
  const api = URL.parse(env.GITHUB_API_URL?.trim() || "https://api.github.com");
  if (!api?.host) throw refuse("GITHUB_API_URL is not a URL", "Correct it, or unset it.");
  if (issue.host !== undefined && issue.host !== api.host.replace(/^api\./, "")) {
    const advice = `For GitHub Enterprise Server, set GITHUB_API_URL=https://${issue.host}/api/v3.`;
    throw refuse(`it is on ${issue.host}, and GitHub's API is at ${api.host}`, advice);
  }

  const token = env.GITHUB_TOKEN?.trim() || env.GH_TOKEN?.trim();
  const path = `/repos/${issue.repository}/issues/${issue.number}`;
  const response = await fetch(api.href.replace(/\/$/, "") + path, {
    headers: {
      accept: "application/vnd.github+json",
      "user-agent": "proctor",
      ...(token && { authorization: `Bearer ${token}` }),
    },
    signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])]),
  }).catch(() => {
    signal?.throwIfAborted();
    throw refuse(`${api.host} did not answer`, "Check the network, GITHUB_API_URL and the token.");
  });

  const { status, headers } = response;
  const found = issueSchema.safeParse(await response.json().catch(() => undefined));
  if (response.ok && found.success) return found.data.body ?? "";
  if (status === 401)
    throw refuse("GitHub does not accept the token", "Correct GITHUB_TOKEN or GH_TOKEN.");
  const isLimited = headers.get("x-ratelimit-remaining") === "0" || headers.has("retry-after");
  if (status === 429 || (status === 403 && isLimited))
    throw refuse(
      "GitHub is limiting the rate of requests",
      token ? "Try again later." : "Set GITHUB_TOKEN, or try again later.",
    );
  if ([403, 404, 410].includes(status)) {
    const advice =
      "For a private repository, set GITHUB_TOKEN to a token that can read its issues.";
    throw refuse("it does not exist, or is private", advice);
  }
  throw refuse(
    `${api.host} answered ${status} with no issue`,
    "Check GITHUB_API_URL, or try again later.",
  );
}
