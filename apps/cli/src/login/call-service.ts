import { setTimeout as sleep } from "node:timers/promises";
import { RunFailure, badUsage } from "@proctor/core";
import type { Account } from "./account.ts";

const DEADLINE_MS = 180_000;
const PAUSES_MS = [1000, 4000];
const LONGEST_WAIT_MS = 60_000;

interface Call {
  method?: "GET" | "POST" | "DELETE";
  body?: object;
  /** Whether doing it twice is harmless. */
  retries?: boolean;
  signal: AbortSignal;
}

/** The service does not know the token, or no longer does. */
export class TokenRefused extends RunFailure {}

/** Calls the API, following no redirect, so that the token and the source reach only the account's address. */
export async function callService<Answer>(
  account: Account,
  path: string,
  call: Call,
): Promise<Answer> {
  if (!/^[\w-]+$/.test(account.token))
    throw badUsage("That is not a token.", `Make one at ${account.url}/tokens.`);
  let response = await send(account, path, call);
  for (const pause of call.retries ? PAUSES_MS : []) {
    if (response instanceof Response && response.status < 500 && response.status !== 429) break;
    const asked = response instanceof Response ? Number(response.headers.get("retry-after")) : 0;
    if (asked * 1000 > LONGEST_WAIT_MS) break;
    await sleep(Math.max(pause, asked * 1000 || 0), undefined, { signal: call.signal });
    response = await send(account, path, call);
  }
  if (response instanceof Error) {
    const cause = response.cause instanceof Error ? response.cause : response;
    throw unavailable(`${account.url} could not be reached.`, cause.message);
  }
  if (response.status === 204) return undefined as Answer;
  const answer: unknown = await response.json().catch(() => undefined);
  if (response.ok && answer) return answer as Answer;
  throw refusalOf(account, response.status, answer);
}

function send({ url, token }: Account, path: string, call: Call): Promise<Response | Error> {
  const { method = "GET", body, signal } = call;
  return fetch(`${url}/api/v1${path}`, {
    method,
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    ...(body && { body: JSON.stringify(body) }),
    redirect: "manual",
    signal: AbortSignal.any([signal, AbortSignal.timeout(DEADLINE_MS)]),
  }).catch((error: Error) => error);
}

function refusalOf({ url }: Account, status: number, answer: unknown): RunFailure {
  const said = (answer as { error?: { message?: unknown } } | undefined)?.error?.message;
  if (typeof said !== "string")
    return unavailable(`${url} did not answer as Proctor does.`, `Its status was ${status}.`);
  if (status >= 500 || status === 429) return unavailable(`${url} could not take it now.`, said);
  const advice =
    status === 401 || status === 403
      ? `Make a token at ${url}/tokens, and give it to \`proctor login\` or in PROCTOR_TOKEN.`
      : "Put that right, and try again.";
  const Refusal = status === 401 ? TokenRefused : RunFailure;
  return new Refusal({ kind: "bad-usage", message: `${url} refused.`, details: [said], advice });
}

function unavailable(message: string, detail: string): RunFailure {
  const advice = "Check the address and your connection, and try again.";
  return new RunFailure({ kind: "internal", message, details: [detail], advice });
}
