import { nullOn } from "../errors.ts";
import { PER_PAGE } from "../octokit.ts";
import type { RepositoryClient } from "./repositories.ts";

const MARKER = "<!-- proctor -->";

export interface Comment {
  pullNumber: number;
  /** From the last call, if its answer was kept. */
  knownId: number | null;
  /** Markdown, of at most 65,536 characters. */
  body: string;
  /** Whether it is worth a new comment, or only an edit of the one that is there. */
  create: boolean;
}

/** Keeps one comment of the App's on a pull request, and returns its id if there is one. */
export async function putComment(
  client: RepositoryClient,
  comment: Comment,
): Promise<number | null> {
  const { octokit, at, appId } = client;
  const { pullNumber, knownId, create } = comment;
  const body = `${MARKER}\n${comment.body}`;
  const thread = { ...at, issue_number: pullNumber };
  const edit = async (id: number): Promise<boolean> => {
    const request = octokit.request("PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}", {
      ...at,
      comment_id: id,
      body,
    });
    return (await nullOn([404], request)) !== null;
  };
  if (knownId !== null && (await edit(knownId))) return knownId;

  // Anyone can type the marker, but only the App can write as the App.
  const all = await octokit.paginate("GET /repos/{owner}/{repo}/issues/{issue_number}/comments", {
    ...thread,
    per_page: PER_PAGE,
  });
  const own = all.find(
    (each) =>
      each.performed_via_github_app?.id === appId &&
      each.user?.type === "Bot" &&
      each.body?.startsWith(MARKER),
  );
  if (own && (await edit(Number(own.id)))) return Number(own.id);
  if (!create) return null;
  const request = octokit.request("POST /repos/{owner}/{repo}/issues/{issue_number}/comments", {
    ...thread,
    body,
  });
  // A locked conversation takes no comment.
  const created = await nullOn([403], request);
  return created && Number(created.data.id);
}
