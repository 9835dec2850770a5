import { type Destination, isSentInClear } from "@proctor/core";
import type { Undelivered } from "@proctor/platform";
import { ruledFetch } from "@proctor/sandbox/fetch";

const DEADLINE_MS = 10_000;

const REFUSALS: Record<number, string> = {
  403: "Slack does not let this webhook post.",
  404: "Slack does not know this webhook, or its channel.",
  410: "The webhook's channel is archived.",
};

/** Null once Slack has it. A problem never holds the address, which is a secret, or the answer's text. */
export async function postToSlack(
  url: string,
  body: object,
  exempt: readonly Destination[],
): Promise<Undelivered | null> {
  if (isSentInClear(url, exempt)) return { problem: "The webhook's address is not https." };
  await using ruled = ruledFetch(exempt);
  try {
    const { ok, status, headers } = await ruled.fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
      redirect: "manual",
      signal: AbortSignal.timeout(DEADLINE_MS),
    });
    if (ok) return null;
    const problem = REFUSALS[status] ?? `Slack answered with ${status}.`;
    if (status < 500 && status !== 429 && status !== 408) return { problem };
    return { problem, retryAfterSeconds: Number(headers.get("retry-after")) || 0 };
  } catch {
    if (ruled.refused()) return { problem: "The webhook's address is not a public web server." };
    return { problem: "Slack could not be reached.", retryAfterSeconds: 0 };
  }
}
