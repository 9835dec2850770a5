import type { ApiCall } from "./threads/thread.ts";

const DEADLINE_MS = 60_000;

/** It names only the host, since a webhook's path is its secret. */
export class ApiRefusal extends Error {
  readonly status: number;

  constructor(url: string, status: number) {
    super(`${new URL(url).host} answered with ${status}`);
    this.status = status;
  }
}

export async function callApi(
  { method, url, json }: ApiCall,
  headers: Record<string, string> = {},
): Promise<Response> {
  if (!URL.canParse(url)) throw new Error("its address is not a URL");
  const answer = await fetch(url, {
    method,
    headers: { ...headers, ...(json && { "content-type": "application/json" }) },
    ...(json && { body: JSON.stringify(json) }),
    signal: AbortSignal.timeout(DEADLINE_MS),
  });
  if (!answer.ok) throw new ApiRefusal(url, answer.status);
  return answer;
}
