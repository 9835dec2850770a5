/** One call of a service's API, as data. With `json`, that is its body. */
export interface ApiCall {
  method: "GET" | "POST" | "PUT" | "PATCH";
  url: string;
  json?: object;
}

export interface Comment {
  url: string;
  author: string;
  body: string;
}

/** How one pull request's comments are read and written. The readers throw on an answer of another shape. */
export interface Thread {
  headers: Record<string, string>;
  /** Who the token is. `otherwise` is for a token that may not ask. */
  self: { url: string; read: (answer: unknown) => string; otherwise?: string };
  /** Further pages are named by the `Link` header. */
  list: { url: string; read: (answer: unknown) => Comment[] };
  create: (body: string) => ApiCall;
  edit: (comment: Comment, body: string) => ApiCall;
}
