import ipaddr from "ipaddr.js";

const WEB_PORTS = new Set([80, 443]);
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

export interface Destination {
  /** As a URL's hostname is: in lower case, and an IPv6 address in brackets. */
  host: string;
  port: number;
}

/** Whether an address is one of the internet's. Text that is no address is not. */
export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  return address.range() === "unicast" && (address.kind() === "ipv4" || address.match(GLOBAL_IPV6));
}

/** `addresses` are all that the host's name resolves to. `exempt` come from the operator alone. */
export function mayConnect(
  { host, port }: Destination,
  addresses: readonly string[],
  exempt: readonly Destination[],
): boolean {
  if (exempt.some((each) => each.host === host && each.port === port)) return true;
  return WEB_PORTS.has(port) && addresses.length > 0 && addresses.every(isPublicAddress);
}

/** Reads a web URL, or a bare `host` or `host:port`, which is taken to be HTTPS. */
export function destinationOf(text: string): Destination | undefined {
  const url = URL.parse(text.includes("://") ? text : `https://${text}`);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  return { host: url.hostname, port: Number(url.port || (url.protocol === "http:" ? 80 : 443)) };
}
