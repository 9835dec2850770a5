import type { LookupAddress } from "node:dns";
import { once } from "node:events";
import { type IncomingMessage, request as httpRequest } from "node:http";
import { request as httpsRequest } from "node:https";
import { type Socket, connect } from "node:net";
import { urlToHttpOptions } from "node:url";
import { getProxyForUrl } from "proxy-from-env";
import type { Destination } from "./address-rule.ts";

/**
 * Connects to the addresses that were checked, so that a second answer for the name counts for
 * nothing. Where the worker's environment names a proxy, that one resolves the name.
 */
export async function connectOutwards(
  { host, port }: Destination,
  addresses: LookupAddress[],
  signal: AbortSignal,
): Promise<Socket> {
  const upstream = getProxyForUrl(`${port === 80 ? "http" : "https"}://${host}:${port}`);
  if (upstream) return tunnel(new URL(upstream), `${host}:${port}`, signal);
  if (addresses.length === 0) throw new Error(`${host} has no address.`);
  const socket = connect({
    host: "checked",
    port,
    signal,
    autoSelectFamily: true,
    lookup: (_name, _options, answer) => process.nextTick(answer, null, addresses),
  });
  await once(socket, "connect");
  return socket;
}

async function tunnel(proxy: URL, path: string, signal: AbortSignal): Promise<Socket> {
  const { auth, ...address } = urlToHttpOptions(proxy);
  const credentials = auth
    ? { "proxy-authorization": `Basic ${Buffer.from(auth).toString("base64")}` }
    : {};
  const send = proxy.protocol === "https:" ? httpsRequest : httpRequest;
  const headers = { host: path, ...credentials };
  const request = send({
    ...address,
    method: "CONNECT",
    path,
    headers,
    signal,
    agent: false,
  }).end();
  const [{ statusCode }, socket] = (await once(request, "connect")) as [IncomingMessage, Socket];
  if (statusCode === 200) return socket;
  socket.destroy();
  throw new Error(`The worker's proxy answered ${statusCode}.`);
}
