import { once } from "node:events";
import {
  type IncomingHttpHeaders,
  type IncomingMessage,
  type ServerResponse,
  request,
} from "node:http";
import type { Socket } from "node:net";
import type { Duplex } from "node:stream";
import { pipeline } from "node:stream/promises";

// Each settles once the exchange is over, and rejects for anything that either side does wrong.

/** These are about one connection, and Node throws on some of them. */
const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*|te|trailer|upgrade|expect)$/;

export async function relayTunnel(client: Duplex, head: Buffer, server: Socket): Promise<void> {
  client.write("HTTP/1.1 200 Connection Established\r\n\r\n");
  server.write(head);
  await pipeline(client, server, client);
}

export async function relayRequest(
  incoming: IncomingMessage,
  response: ServerResponse,
  server: Socket,
): Promise<void> {
  const { host, pathname, search } = new URL(incoming.url ?? "");
  const outgoing = request({
    method: incoming.method,
    path: pathname + search,
    headers: { ...endToEnd(incoming.headers), host, connection: "close" },
    createConnection: () => server,
  });
  // An error after the answer has begun also ends the answer, which is what is waited for.
  outgoing.on("error", () => {});
  incoming.pipe(outgoing);
  const [answer] = (await once(outgoing, "response")) as [IncomingMessage];
  response.writeHead(answer.statusCode ?? 502, endToEnd(answer.headers));
  await pipeline(answer, response);
}

function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name)));
}
