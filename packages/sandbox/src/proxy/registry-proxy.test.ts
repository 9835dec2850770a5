import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { privateFolder } from "../fixtures/open-sandbox.ts";
import { SOCKET_NAME, startRegistryProxy } from "./registry-proxy.ts";

async function loopbackServer() {
  const server = createServer(({ url, headers }, response) => response.end(headers.host + url));
  const seen = { connections: 0 };
  server.on("connection", () => (seen.connections += 1));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { server, port: server.address().port, seen };
}

async function startProxy(exempt) {
  const folder = privateFolder();
  const proxy = await startRegistryProxy(folder, exempt);
  let closing;
  const close = () => (closing ??= proxy.close());
  onTestFinished(close);
  const send = (options) =>
    request({ socketPath: join(folder, SOCKET_NAME), agent: false, ...options }).end();
  async function tunnel(path) {
    const [{ statusCode }, socket] = await once(send({ method: "CONNECT", path }), "connect");
    return { statusCode, socket };
  }
  return {
    denials: () => proxy.denials(),
    raw: (bytes) => {
      const socket = connect(join(folder, SOCKET_NAME));
      socket.write(bytes);
      return text(socket).catch(() => "");
    },
    close,
    tunnel,
    async get(path) {
      const [response] = await once(send({ path }), "response");
      return response.statusCode === 200 ? text(response) : response.statusCode;
    },
    async getThroughTunnel(target) {
      const { statusCode, socket } = await tunnel(target);
      if (statusCode !== 200) return statusCode;
      socket.write("GET /inside HTTP/1.0\r\nhost: tunnel\r\n\r\n");
      return (await text(socket)).split("\r\n").at(-1);
    },
  };
}

describe.runIf(process.platform === "linux")("the proxy", () => {
  test("carries plain requests and tunnels to an exempt host", async () => {
    const { port } = await loopbackServer();
    const proxy = await startProxy([{ host: "localhost", port }]);
    expect(await proxy.get(`http://localhost:${port}/a?b=c`)).toBe(`localhost:${port}/a?b=c`);
    expect(await proxy.getThroughTunnel(`localhost:${port}`)).toBe("tunnel/inside");
    expect(proxy.denials()).toEqual({});
  });

  test("never connects to loopback by a name or a spelling that is not exempt", async () => {
    const [exempt, other] = [await loopbackServer(), await loopbackServer()];
    const proxy = await startProxy([{ host: "localhost", port: exempt.port }]);
    const spellings = ["127.0.0.1", "2130706433", "[::ffff:127.0.0.1]"];
    const targets = [`localhost:${other.port}`, ...spellings.map((it) => `${it}:${exempt.port}`)];
    for (const target of targets) {
      expect(await proxy.get(`http://${target}/`), target).toBe(403);
      expect(await proxy.getThroughTunnel(target), target).toBe(403);
    }
    expect([exempt.seen.connections, other.seen.connections]).toEqual([0, 0]);
    expect(proxy.denials().addresses).toContain(`localhost:${other.port}`);
  });

  test("answers a malformed request, and a host that is down, and serves on", async () => {
    const [up, down] = [await loopbackServer(), await loopbackServer()];
    down.server.close();
    const proxy = await startProxy([up, down].map(({ port }) => ({ host: "127.0.0.1", port })));
    expect([await proxy.get("/path"), await proxy.getThroughTunnel("a:b:c")]).toEqual([400, 400]);
    expect(await proxy.get(`http://127.0.0.1:${down.port}/`)).toBe(502);
    expect(await proxy.get(`http://127.0.0.1:${up.port}/`)).toBe(`127.0.0.1:${up.port}/`);
  });

  test.each([
    ["a request with a trailer", "Trailer: x\r\n", "200 OK", "200"],
    ["a request that expects", "Trailer: x\r\nExpect: 100-continue\r\n", "200 OK", "200"],
    ["an answer with a trailer", "", "200 OK\r\nTrailer: x", "200"],
    ["an answer with no real status", "", "000 None", undefined],
  ])("outlives %s", async (_, headers, answer, status) => {
    const { server, port } = await loopbackServer();
    server.removeAllListeners("request");
    server.on("request", ({ socket }) =>
      socket.end(`HTTP/1.1 ${answer}\r\ncontent-length: 0\r\n\r\n`),
    );
    const proxy = await startProxy([{ host: "127.0.0.1", port }]);
    const got = await proxy.raw(
      `GET http://127.0.0.1:${port}/ HTTP/1.1\r\nhost: a\r\nconnection: close\r\n${headers}\r\n`,
    );
    expect(/HTTP\/1.1 (2\d\d)/.exec(got)?.[1]).toBe(status);
  });

  test("drops a client that sends thousands of requests at once", async () => {
    const { server, port, seen } = await loopbackServer();
    server.removeAllListeners("request");
    const proxy = await startProxy([{ host: "127.0.0.1", port }]);
    await proxy.raw(`GET http://127.0.0.1:${port}/ HTTP/1.1\r\nhost: a\r\n\r\n`.repeat(3000));
    expect(seen.connections).toBeLessThan(3000);
  });

  test("goes through the worker's own proxy, whose password the sandbox never holds", async () => {
    const [registry, upstream] = [await loopbackServer(), await loopbackServer()];
    const asked = [];
    upstream.server.on("connect", ({ url, headers }, client) => {
      asked.push([url, atob(headers["proxy-authorization"].slice("Basic ".length))]);
      client.write("HTTP/1.1 200 OK\r\n\r\n");
      client.pipe(connect(registry.port, "127.0.0.1")).pipe(client);
    });
    vi.stubEnv("https_proxy", `http://me:p%40ss@127.0.0.1:${upstream.port}`);
    vi.stubEnv("no_proxy", "");
    onTestFinished(() => void vi.unstubAllEnvs());
    const proxy = await startProxy([{ host: "localhost", port: registry.port }]);
    expect(await proxy.getThroughTunnel(`localhost:${registry.port}`)).toBe("tunnel/inside");
    expect(await proxy.getThroughTunnel(`localhost:${upstream.port}`)).toBe(403);
    expect(asked).toEqual([[`localhost:${registry.port}`, "me:p@ss"]]);
  });

  test("ends open tunnels when it is closed", async () => {
    const { port } = await loopbackServer();
    const proxy = await startProxy([{ host: "localhost", port }]);
    const { socket } = await proxy.tunnel(`localhost:${port}`);
    const ended = text(socket);
    await proxy.close();
    expect(await ended).toBe("");
  });
});
