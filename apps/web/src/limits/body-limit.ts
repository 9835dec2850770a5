/** For every request but a webhook and an upload. */
export const MAX_BODY_BYTES = 999_999;

export const MAX_UPLOAD_BYTES = 25 * 1024 * 1024;

/** What `next.config.ts` and the proxy's matcher take for a `Content-Length` above that. */
export const TOO_LONG = { type: "header", key: "content-length", value: "\\d{7,}" } as const;
