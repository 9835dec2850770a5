import { z } from "zod";
import type { Thread } from "./thread.ts";

/** A workflow's or an App's token has no user, and writes as a bot. */
const A_BOT = "a bot";

const user = z.object({ id: z.number(), type: z.string() });
const comments = z.array(z.object({ id: z.number(), user: user.nullable(), body: z.string() }));

export function githubHeaders(token: string): Record<string, string> {
  return { authorization: `Bearer ${token}`, accept: "application/vnd.github+json" };
}

/** `repository` is `owner/name`. */
export function githubThread(
  { api, repository, number }: Record<"api" | "repository" | "number", string>,
  token: string,
): Thread {
  const issues = `${api}/repos/${repository}/issues`;
  const nameOf = (it: z.infer<typeof user> | null): string =>
    it?.type === "Bot" ? A_BOT : String(it?.id);
  return {
    headers: githubHeaders(token),
    self: { url: `${api}/user`, read: (answer) => nameOf(user.parse(answer)), otherwise: A_BOT },
    list: {
      url: `${issues}/${number}/comments?per_page=100`,
      read: (answer) =>
        comments.parse(answer).map((each) => ({
          url: `${issues}/comments/${each.id}`,
          author: nameOf(each.user),
          body: each.body,
        })),
    },
    create: (body) => ({ method: "POST", url: `${issues}/${number}/comments`, json: { body } }),
    edit: ({ url }, body) => ({ method: "PATCH", url, json: { body } }),
  };
}
