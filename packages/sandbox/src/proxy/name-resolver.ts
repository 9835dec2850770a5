import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";

const MOST_NAMES = 1000;

/**
 * Resolves each name once, and one name at a time: lookups cannot be cancelled, and share a few
 * threads with the worker's own. Gives no address for a name that has none, or past the most.
 */
export function nameResolver(signal: AbortSignal): (host: string) => Promise<LookupAddress[]> {
  const known = new Map<string, Promise<LookupAddress[]>>();
  let latest: Promise<LookupAddress[]> = Promise.resolve([]);

  async function resolve(host: string): Promise<LookupAddress[]> {
    const name = host.replace(/^\[|\]$/g, "");
    const found = signal.aborted ? [] : await lookup(name, { all: true }).catch(() => []);
    if (found.length === 0) known.delete(host);
    return found;
  }

  return async (host) => {
    if (!known.has(host) && known.size < MOST_NAMES) {
      latest = latest.then(() => resolve(host));
      known.set(host, latest);
    }
    return known.get(host) ?? [];
  };
}
