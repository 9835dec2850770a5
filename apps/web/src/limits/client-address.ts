import { subscribe } from "node:diagnostics_channel";
import type { IncomingMessage } from "node:http";
import { isIPv4, isIPv6 } from "node:net";

/** Next tells nobody who connected once a request brings an `X-Forwarded-For` of its own. */
export const PEER_HEADER = "x-proctor-peer";

/** Puts the connection's address in each request to this process, over whatever was sent there. */
export function notePeers(): void {
  subscribe("http.server.request.start", (message) => {
    const { request } = message as { request: IncomingMessage };
    request.headers[PEER_HEADER] = request.socket.remoteAddress;
  });
}

/**
 * Each trusted proxy adds to the end of `X-Forwarded-For` the address that it heard from. Whatever
 * stands before those is the client's own claim.
 */
export function clientAddress(headers: Headers, trustedProxies: number): string {
  const forwarded = headers.get("x-forwarded-for")?.split(",") ?? [];
  const chain = [...forwarded, headers.get(PEER_HEADER) ?? ""];
  return networkOf(chain.at(-1 - trustedProxies) ?? chain[0] ?? "");
}

/** One subscriber has a whole IPv6 /64. Some proxies add the port. */
function networkOf(entry: string): string {
  const address = entry.trim().replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2");
  const unmapped = address.replace(/^::ffff:/i, "");
  if (isIPv4(unmapped)) return unmapped;
  if (!isIPv6(address)) return "unknown";
  const [start = [], end = []] = address.split("::").map((half) => half.match(/[^:]+/g) ?? []);
  const groups = [...start, ...Array<string>(8 - start.length - end.length).fill("0"), ...end];
  const prefix = groups.slice(0, 4).map((group) => Number.parseInt(group, 16).toString(16));
  return `${prefix.join(":")}::/64`;
}
