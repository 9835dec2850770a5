import { once } from "node:events";
import { type Server, createServer } from "node:http";
import { Registry } from "prom-client";
import { serviceLog } from "./log.ts";
import { openMetrics } from "./metrics.ts";

/** Metrics and probes, on a port of their own that is never published. */
export async function serveMonitor(
  { host, port }: { host: string; port: number },
  isReady: () => Promise<boolean>,
): Promise<Server> {
  const scrape = openMetrics();

  async function answer(path: string | undefined): Promise<[status: number, body: string]> {
    if (path === "/live") return [200, "live\n"];
    if (path === "/ready") return (await isReady()) ? [200, "ready\n"] : [503, "not ready\n"];
    return path === "/metrics" ? [200, await scrape()] : [404, "Try /live, /ready or /metrics.\n"];
  }

  const server = createServer((request, response) => {
    response.setHeader("Content-Type", Registry.PROMETHEUS_CONTENT_TYPE);
    answer(request.url?.split("?", 1)[0]).then(
      ([status, body]) => response.writeHead(status).end(body),
      (error: unknown) => {
        serviceLog().error({ err: error }, "Could not answer the monitor");
        response.writeHead(500).end();
      },
    );
  });
  await once(server.listen(port, host).unref(), "listening").catch((cause: unknown) => {
    throw new Error(
      "PROCTOR_MONITOR_PORT is in use, or PROCTOR_MONITOR_HOST is not this machine's.",
      { cause },
    );
  });
  return server;
}
