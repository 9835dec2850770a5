import { z } from "zod";
import type { Thread } from "./thread.ts";

const VERSION = "api-version=6.0";

const identity = z.object({ id: z.string() });
const connection = z.object({ authenticatedUser: identity });
/** A deleted comment has no content. */
const comment = z.object({ id: z.number(), author: identity, content: z.string().nullish() });
const threads = z.object({
  value: z.array(z.object({ id: z.number(), comments: z.array(comment) })),
});

/** `collection` is the organization's address. `project` and `repository` are as in a URL. */
export function azureThread(
  place: Record<"collection" | "project" | "repository" | "number", string>,
  token: string,
): Thread {
  const { project, repository, number } = place;
  const collection = place.collection.replace(/\/$/, "");
  const home = `${collection}/${project}/_apis/git/repositories/${repository}/pullRequests/${number}/threads`;
  return {
    // A personal token and a job's are both taken as a password.
    headers: { authorization: `Basic ${Buffer.from(`:${token}`).toString("base64")}` },
    self: {
      url: `${collection}/_apis/connectionData`,
      read: (answer) => connection.parse(answer).authenticatedUser.id,
    },
    list: {
      url: `${home}?${VERSION}`,
      read: (answer) =>
        threads.parse(answer).value.flatMap((thread) =>
          thread.comments.map(({ id, author, content }) => ({
            url: `${home}/${thread.id}/comments/${id}?${VERSION}`,
            author: author.id,
            body: content ?? "",
          })),
        ),
    },
    // With no status, the thread does not have to be resolved before a merge.
    create: (content) => ({
      method: "POST",
      url: `${home}?${VERSION}`,
      json: { comments: [{ parentCommentId: 0, commentType: "text", content }] },
    }),
    edit: ({ url }, content) => ({ method: "PATCH", url, json: { content } }),
  };
}
