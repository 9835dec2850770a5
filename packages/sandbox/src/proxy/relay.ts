import { once } from "node:events";
import {
  type IncomingHttpHeaders,
  type IncomingMessage,
  type ServerResponse,
  request,
} from "node:http";
import { type Socket, isIP } from "node:net";
import type { Duplex } from "node:stream";
import { pipeline } from "node:stream/promises";
import { connect } from "node:tls";

// Each settles once the exchange is over, and rejects for anything that either side does wrong.

export const ESTABLISHED = "HTTP/1.1 200 Connection Established\r\n\r\n";
/** These are about one connection, and Node throws on some of them. */
const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*|te|trailer|upgrade|expect)$/;

export async function relayTunnel(client: Duplex, head: Buffer, server: Socket): Promise<void> {
  client.write(ESTABLISHED);
  server.write(head);
  await pipeline(client, server, client);
}

export interface Relayed {
  url: URL;
  authorization: string | undefined;
  onStatus: (status: number) => void;
}

export async function relayRequest(
  incoming: IncomingMessage,
  response: ServerResponse,
  server: Socket,
  { url, authorization, onStatus }: Relayed,
): Promise<void> {
  const { host, pathname, search } = url;
  const connection = url.protocol === "https:" ? await secured(server, url) : server;
  const signed = authorization === undefined ? {} : { authorization };
  const outgoing = request({
    method: incoming.method,
    path: pathname + search,
    headers: { ...endToEnd(incoming.headers), ...signed, host, connection: "close" },
    createConnection: () => connection,
  });
  // An error after the answer has begun also ends the answer, which is what is waited for.
  outgoing.on("error", () => {});
  incoming.pipe(outgoing);
  const [answer] = (await once(outgoing, "response")) as [IncomingMessage];
  const { statusCode = 502 } = answer;
  onStatus(statusCode);
  const headers = endToEnd(answer.headers);
  // A session would be as good as the credentials.
  if (authorization !== undefined) delete headers["set-cookie"];
  response.writeHead(statusCode, headers);
  await pipeline(answer, response);
}

/** Nothing is sent until the server has proved its name. */
async function secured(socket: Socket, { hostname }: URL): Promise<Socket> {
  const host = hostname.replace(/^\[|\]$/g, "");
  const secure = connect({ socket, host, ...(isIP(host) ? {} : { servername: host }) });
  await once(secure, "secureConnect");
  return secure;
}

function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name)));
}
