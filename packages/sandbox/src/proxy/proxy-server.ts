import { setMaxListeners } from "node:events";
import { type IncomingMessage, type Server, type ServerResponse, createServer } from "node:http";
import type { Socket } from "node:net";
import { type Duplex, addAbortSignal } from "node:stream";
import { TLSSocket } from "node:tls";
import type { Denials } from "../sandbox.ts";
import { type Destination, destinationOf } from "./address-rule.ts";
import { connectOutwards } from "./connect-outwards.ts";
import { nameResolver } from "./name-resolver.ts";
import { ESTABLISHED, relayRequest, relayTunnel } from "./relay.ts";
import type { SignIns } from "./sign-ins.ts";

const MOST_AT_ONCE = 512;
const MOST_REMEMBERED = 10;

export interface RegistryProxy {
  /** The first few destinations that the rule refused, and registries that refused a request. */
  denials(): Pick<Denials, "addresses" | "registries">;
  close(): Promise<void>;
}

interface Exchange {
  target: string;
  client: Duplex;
  refuse: (status: number) => void;
  relay: (server: Socket) => Promise<void>;
}

/** An HTTP proxy that is not listening yet. `allows` gets every address of the destination's name. */
export function proxyServer(
  allows: (destination: Destination, addresses: string[]) => boolean,
  signIns: SignIns | undefined,
): RegistryProxy & { server: Server } {
  const [refused, unauthorized] = [new Set<string>(), new Set<string>()];
  const remember = (set: Set<string>, item: string): unknown =>
    set.size < MOST_REMEMBERED && set.add(item);
  const closing = new AbortController();
  const { signal } = closing;
  setMaxListeners(0, signal);
  const resolve = nameResolver(signal);

  async function carry({ target, client, refuse, relay }: Exchange): Promise<void> {
    const destination = destinationOf(target);
    if (!destination) return refuse(400);
    const found = await resolve(destination.host);
    if (
      !allows(
        destination,
        found.map(({ address }) => address),
      )
    ) {
      if (found.length === 0) return refuse(502);
      remember(refused, `${destination.host}:${destination.port}`);
      return refuse(403);
    }
    const server = await connectOutwards(destination, found, signal).catch(() => undefined);
    if (!server) return refuse(502);
    const end = (): void => void server.destroy();
    addAbortSignal(signal, server).on("error", () => {});
    client.once("close", end);
    try {
      if (!client.destroyed) await relay(server);
    } finally {
      client.off("close", end);
      end();
    }
  }

  // Counted apart from connections, since one connection can send many requests without waiting.
  let underWay = 0;
  function serve(exchange: Exchange): void {
    if (underWay >= MOST_AT_ONCE) return void exchange.client.destroy();
    underWay += 1;
    void carry(exchange)
      .catch(() => exchange.client.destroy())
      .finally(() => (underWay -= 1));
  }

  function serveRequest(target: string, incoming: IncomingMessage, response: ServerResponse): void {
    serve({
      target,
      client: incoming.socket,
      refuse: (status) => response.writeHead(status).end(),
      relay(server) {
        const url = new URL(target);
        const authorization = signIns?.authorizationFor(incoming.method, url);
        const onStatus = (status: number): unknown =>
          (status === 401 || (status === 403 && authorization)) &&
          remember(unauthorized, url.origin);
        return relayRequest(incoming, response, server, { url, authorization, onStatus });
      },
    });
  }

  /** Answers in a registry's place. Where a request goes is settled by the tunnel, not by its headers. */
  function openTunnel({ host, port }: Destination, client: Duplex, { context }: SignIns): void {
    client.write(ESTABLISHED);
    const inside = createServer((incoming, response) => {
      const path = incoming.url?.startsWith("/") ? incoming.url : undefined;
      serveRequest(path ? `https://${host}:${port}${path}` : "", incoming, response);
    });
    const secure = new TLSSocket(client, { isServer: true, secureContext: context });
    inside.emit(
      "connection",
      addAbortSignal(signal, secure).on("error", () => {}),
    );
  }

  const server = createServer();
  server.maxConnections = MOST_AT_ONCE;
  server.on("connection", (client) => addAbortSignal(signal, client).on("error", () => {}));
  server.on("connect", ({ url = "" }, client, head) => {
    const destination = destinationOf(url);
    if (destination && signIns?.opens(destination)) return openTunnel(destination, client, signIns);
    serve({
      target: url,
      client,
      refuse: (status) =>
        client.resume().end(`HTTP/1.1 ${status} Refused\r\ncontent-length: 0\r\n\r\n`),
      relay: (outward) => relayTunnel(client, head, outward),
    });
  });
  server.on("request", (incoming, response) =>
    serveRequest(incoming.url?.startsWith("http://") ? incoming.url : "", incoming, response),
  );

  return {
    server,
    denials: () => ({
      ...(refused.size > 0 && { addresses: [...refused] }),
      ...(unauthorized.size > 0 && { registries: [...unauthorized] }),
    }),
    async close() {
      closing.abort();
      await server[Symbol.asyncDispose]();
    },
  };
}

/** The variables that send every installer through a proxy on this port of the loopback. */
export function proxyVariables(port: number | string): Record<string, string> {
  const names = ["HTTP_PROXY", "HTTPS_PROXY"].flatMap((name) => [
    name,
    name.toLowerCase(),
    `YARN_${name}`,
  ]);
  return {
    ...Object.fromEntries(names.map((name) => [name, `http://127.0.0.1:${port}`])),
    NO_PROXY: "",
    no_proxy: "",
    NODE_USE_ENV_PROXY: "1",
  };
}
