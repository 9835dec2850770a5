import { countAgainst, type RateLimit } from "@proctor/queue";

/** A run's page asks 60 times a minute. docs/data.md states these. */
const RATE_LIMITS = {
  request: { count: 3000, seconds: 60 },
  action: { count: 300, seconds: 60 },
  "sign-in": { count: 60, seconds: 60 },
  upload: { count: 300, seconds: 3600 },
  export: { count: 10, seconds: 3600 },
} satisfies Record<string, Omit<RateLimit, "name">>;

export type RequestKind = keyof typeof RATE_LIMITS;

/** Null when the client may go on, and else how many seconds it has to wait. */
export function countRequest(kind: RequestKind, client: string): Promise<number | null> {
  return countAgainst({ name: kind, ...RATE_LIMITS[kind] }, client);
}
