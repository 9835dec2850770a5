import { once } from "node:events";
import { chmod, open } from "node:fs/promises";
import { join } from "node:path";
import { type Destination, mayConnect } from "./address-rule.ts";
import { type RegistryProxy, proxyServer } from "./proxy-server.ts";
import type { SignIns } from "./sign-ins.ts";

export const SOCKET_NAME = "proxy.sock";

/** Serves an HTTP proxy on a socket in `folder`, which goes only where the address rule allows. */
export async function startRegistryProxy(
  folder: string,
  exempt: readonly Destination[],
  signIns?: SignIns,
): Promise<RegistryProxy> {
  const proxy = proxyServer((where, addresses) => mayConnect(where, addresses, exempt), signIns);
  // A socket's own path may hold only 107 bytes.
  const handle = await open(folder, "r");
  await once(proxy.server.listen(`/proc/self/fd/${handle.fd}/${SOCKET_NAME}`), "listening");
  await chmod(join(folder, SOCKET_NAME), 0o666);
  return { denials: () => proxy.denials(), close: () => proxy.close().then(() => handle.close()) };
}
