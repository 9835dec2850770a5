import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export interface SlackStandIn extends AsyncDisposable {
  /** An incoming webhook's address. */
  url: string;
  /** The body of every request, in order. */
  received: string[];
  /** How to answer the next requests. After these, it says `ok`. */
  answers: { status: number; headers?: Record<string, string> }[];
}

export async function startSlack(): Promise<SlackStandIn> {
  const received: string[] = [];
  const answers: SlackStandIn["answers"] = [];
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      received.push(body);
      const { status, headers } = answers.shift() ?? { status: 200 };
      response.writeHead(status, headers).end(status === 200 ? "ok" : "");
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/services/secret-path`,
    received,
    answers,
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await server[Symbol.asyncDispose]();
    },
  };
}
