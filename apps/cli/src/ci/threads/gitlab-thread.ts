import { z } from "zod";
import type { Thread } from "./thread.ts";

const user = z.object({ id: z.number() });
const notes = z.array(z.object({ id: z.number(), author: user, body: z.string() }));

/** `project` is its id or its path. */
export function gitlabThread(
  { api, project, number }: Record<"api" | "project" | "number", string>,
  token: string,
): Thread {
  const home = `${api}/projects/${encodeURIComponent(project)}/merge_requests/${number}/notes`;
  // A line that starts with a slash could be carried out as a quick action, such as /merge.
  const asText = (body: string): object => ({ body: body.replace(/^\//gm, " /") });
  return {
    headers: { authorization: `Bearer ${token}` },
    self: { url: `${api}/user`, read: (answer) => String(user.parse(answer).id) },
    list: {
      url: `${home}?per_page=100`,
      read: (answer) =>
        notes.parse(answer).map(({ id, author, body }) => ({
          url: `${home}/${id}`,
          author: String(author.id),
          body,
        })),
    },
    create: (body) => ({ method: "POST", url: home, json: asText(body) }),
    edit: ({ url }, body) => ({ method: "PUT", url, json: asText(body) }),
  };
}
