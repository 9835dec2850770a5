import { ApiRefusal, callApi } from "../call-api.ts";
import type { Comment, Thread } from "./thread.ts";

const MOST_PAGES = 50;

export interface Posting {
  /** Tells this command's comment from another's. */
  kind: string;
  markdown: string;
  /** Whether it is worth a new comment, or only an edit of the one that is there. */
  create: boolean;
}

/** Keeps one comment of a kind on a pull request. */
export async function putComment(
  thread: Thread,
  { kind, markdown, create }: Posting,
): Promise<void> {
  // A link's definition is shown by no service, where Azure would show an HTML comment.
  const marker = `[//]: # (proctor ci ${kind})`;
  const body = `${marker}\n\n${markdown}`;
  const own = await findOwn(thread, marker);
  if (own) await callApi(thread.edit(own, body), thread.headers);
  else if (create) await callApi(thread.create(body), thread.headers);
}

/** Anyone can type the marker, so the author counts too. */
async function findOwn(
  { headers, self, list }: Thread,
  marker: string,
): Promise<Comment | undefined> {
  const get = (url: string): Promise<Response> => callApi({ method: "GET", url }, headers);
  const author = await get(self.url).then(
    async (answer) => self.read(await answer.json()),
    (error: unknown) => {
      if (error instanceof ApiRefusal && error.status === 403 && self.otherwise)
        return self.otherwise;
      throw error;
    },
  );
  let url: string | undefined = list.url;
  for (let page = 0; url && page < MOST_PAGES; page += 1) {
    const answer = await get(url);
    const own = list
      .read(await answer.json())
      .find((comment) => comment.author === author && comment.body.startsWith(marker));
    if (own) return own;
    const next = /<([^>]+)>; *rel="next"/.exec(answer.headers.get("link") ?? "")?.[1];
    // Only its query is taken, so that the token goes to no other address.
    url = next && new URL(new URL(next).search, list.url).href;
  }
  return undefined;
}
