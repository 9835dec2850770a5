import { nullOn } from "../errors.ts";
import { PER_PAGE } from "../octokit.ts";
import { getIssue } from "./issues.ts";
import type { RepositoryClient } from "./repositories.ts";

export type IssueStanding = "open" | "completed" | "not_planned" | "duplicate";

interface Written {
  body?: string | null;
  user: { type: string } | null;
  performed_via_github_app?: { id: number | bigint } | null;
}

const markerOf = (key: string): string => `<!-- proctor ${key} -->`;

/** Anyone can type a marker, but only an App writes as a bot. GitHub need not say which App did. */
function isOwn({ appId }: RepositoryClient, key: string, written: Written): boolean {
  const { performed_via_github_app: app, user, body } = written;
  const isOfTheApp = user?.type === "Bot" && (app?.id ?? appId) === appId;
  return isOfTheApp && Boolean(body?.startsWith(markerOf(key)));
}

export async function hasIssues({ octokit, at }: RepositoryClient): Promise<boolean> {
  return (await octokit.request("GET /repos/{owner}/{repo}", at)).data.has_issues;
}

/** Returns its number. */
export async function createIssue(
  { octokit, at }: RepositoryClient,
  key: string,
  { title, body, labels }: { title: string; body: string; labels: string[] },
): Promise<number> {
  const issue = { ...at, title, labels, body: `${markerOf(key)}\n${body}` };
  return (await octokit.request("POST /repos/{owner}/{repo}/issues", issue)).data.number;
}

/** The numbers of those that `createIssue` made with this key. The list is current, unlike a search. */
export async function findIssues(
  client: RepositoryClient,
  key: string,
  since: Date,
): Promise<number[]> {
  const all = await client.octokit.paginate("GET /repos/{owner}/{repo}/issues", {
    ...client.at,
    state: "all",
    since: since.toISOString(),
    per_page: PER_PAGE,
  });
  return all
    .filter((each) => !each.pull_request && isOwn(client, key, each))
    .map(({ number }) => number);
}

export async function getIssueStanding(
  client: RepositoryClient,
  number: number,
): Promise<IssueStanding | null> {
  const issue = await getIssue(client, number);
  if (!issue) return null;
  if (issue.state === "open") return "open";
  const reason = issue.state_reason;
  return reason === "not_planned" || reason === "duplicate" ? reason : "completed";
}

export async function setIssueStanding(
  { octokit, at }: RepositoryClient,
  number: number,
  standing: IssueStanding,
): Promise<void> {
  await octokit.request("PATCH /repos/{owner}/{repo}/issues/{issue_number}", {
    ...at,
    issue_number: number,
    state: standing === "open" ? "open" : "closed",
    state_reason: standing === "open" ? "reopened" : standing,
  });
}

/** Adds nothing where the App has already commented with this key. */
export async function commentOnce(
  client: RepositoryClient,
  number: number,
  key: string,
  text: string,
): Promise<void> {
  const { octokit, at } = client;
  const thread = { ...at, issue_number: number };
  const all = await octokit.paginate("GET /repos/{owner}/{repo}/issues/{issue_number}/comments", {
    ...thread,
    per_page: PER_PAGE,
  });
  if (all.some((each) => isOwn(client, key, each))) return;
  const body = `${markerOf(key)}\n${text}`;
  // A locked conversation takes no comment.
  await nullOn(
    [403],
    octokit.request("POST /repos/{owner}/{repo}/issues/{issue_number}/comments", {
      ...thread,
      body,
    }),
  );
}
