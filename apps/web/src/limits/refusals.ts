import { countOf } from "../wording/quantities.ts";

const TOO_LARGE = "That is too large.";
const TOO_MANY = "Too many requests.";

export function tooLarge(): Response {
  return refusal(413, `${TOO_LARGE} A request must be under 1 MB.`);
}

export function tooMany(seconds: number): Response {
  const wait =
    seconds > 120 ? countOf(Math.ceil(seconds / 60), "minute") : countOf(seconds, "second");
  return refusal(429, `${TOO_MANY} Try again in ${wait}.`, { "Retry-After": String(seconds) });
}

/** A refused action reaches the page as an error that has the response's text, and nothing else of it. */
export function isRefusal({ message }: Error): boolean {
  return [TOO_LARGE, TOO_MANY].some((start) => String(message).startsWith(start));
}

function refusal(status: number, text: string, headers?: Record<string, string>): Response {
  // Next passes the text on only for exactly this type, with no charset.
  const plain = { "Content-Type": "text/plain", "Cache-Control": "no-store" };
  return new Response(text, { status, headers: { ...plain, ...headers } });
}
