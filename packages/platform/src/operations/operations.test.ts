import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { withTenant } from "@proctor/db";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { NotFoundError } from "../access/errors.ts";
import { SET_UP_VIEWER, appCreationForm } from "../app/create-app.ts";
import { closeConnections } from "../health/close-connections.ts";
import { publishHeartbeat } from "../health/publish-heartbeat.ts";
import { localViewer } from "../local/local-viewer.ts";
import { queueFirstExample } from "../local/queue-first-example.ts";
import { addRepository } from "../repositories/add-repository.ts";
import { listOrganizations } from "../organizations/list-organizations.ts";
import { seedOrganization } from "../testing/seed.ts";
import { startTestServices } from "../testing/test-services.ts";
import { receiveWebhook } from "../webhooks/receive-webhook.ts";
import { observeStep } from "./metrics.ts";
import { startOperations } from "./start-operations.ts";

const SOURCE = "return price * secret_margin";

let services;
beforeAll(async () => {
  services = await startTestServices();
  process.env.PROCTOR_URL = "https://proctor.example";
  process.env.PROCTOR_ENCRYPTION_KEY = randomUUID();
  process.env.AUTH_SECRET = randomUUID();
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await closeConnections();
});
afterAll(() => services.stop());

async function listen(handle) {
  const server = createServer(handle);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { server, port: server.address().port };
}

async function freePort() {
  const { server, port } = await listen();
  await once(server.close(), "close");
  return port;
}

async function withSentry() {
  const envelopes = [];
  const { port } = await listen(async (request, response) => {
    const body = await buffer(request);
    envelopes.push(String(request.headers["content-encoding"] ? gunzipSync(body) : body));
    response.end("{}");
  });
  const lines = [];
  const env = { ...process.env, SENTRY_DSN: `http://key@127.0.0.1:${port}/1` };
  const operations = await startOperations("worker", { write: (line) => lines.push(line) }, env);
  const events = () => envelopes.map((envelope) => JSON.parse(envelope.split("\n")[2]));
  return { ...operations, envelopes, events, lines };
}

async function withMonitor(service, isServing) {
  const port = await freePort();
  const env = { ...process.env, PROCTOR_MONITOR_PORT: String(port) };
  const operations = await startOperations(service, { write() {}, isServing }, env);
  onTestFinished(() => operations.close());
  const get = (path) => fetch(`http://127.0.0.1:${port}${path}`);
  return {
    metrics: async () => (await get("/metrics")).text(),
    probes: async () => ({
      live: (await get("/live")).status,
      ready: (await get("/ready")).status,
    }),
  };
}

async function cutOff(setting) {
  const url = new URL(process.env[setting]);
  url.port = String(await freePort());
  await closeConnections();
  vi.stubEnv(setting, url.href);
}

test("an error reaches Sentry with its run, its frames and an id that the log has too", async () => {
  const { log, close, events, lines } = await withSentry();
  const runId = randomUUID();
  const err = new TypeError("broke", {
    cause: Object.assign(new Error("full"), { code: "ENOSPC" }),
  });
  log.child({ runId }).warn({ err }, "Only a warning");
  log.child({ runId }).error({ err }, "The step broke");
  await close();

  expect(events()).toHaveLength(1);
  const [event] = events();
  expect(event).toMatchObject({
    event_id: JSON.parse(lines[1]).sentryId,
    tags: { service: "worker", run_id: runId },
    exception: {
      values: [
        { type: "Error", value: "The step broke (ENOSPC)" },
        { type: "TypeError", value: "The step broke" },
      ],
    },
  });
  expect(event.exception.values[1].stacktrace.frames.at(-1).filename).toBe(import.meta.filename);
});

test("neither Sentry nor the log gets a secret, a query's arguments or source", async () => {
  const { log, close, envelopes, events, lines } = await withSentry();
  const token = `ghs_4711_${"eyJh-b.".repeat(75)}tail`;
  const password = new URL(process.env.DATABASE_URL).password;
  const key = process.env.PROCTOR_ENCRYPTION_KEY;
  const caught = (work) => Promise.try(work).catch((error) => error);
  const errors = [
    await caught(() => withTenant(null, (tx) => tx.user.create({ data: { name: SOURCE, x: 1 } }))),
    await caught(() => withTenant(null, (tx) => tx.$queryRaw`SELECT ${SOURCE}::text::uuid`)),
    await caught(() => JSON.parse("secret_margin = 2")),
    new Error(`The tests failed:\n${SOURCE}\n    at secret_margin (/checkout/shop.js:1:1)`),
    new Error(
      `No ${process.env.DATABASE_URL} with ${key} or ${token} at /share/shared-token?q=asked`,
    ),
    Object.assign(new Error("Refused"), {
      request: { headers: { cookie: "session-cookie" }, body: SOURCE },
    }),
  ];
  for (const err of errors) {
    log.error({ err, reason: String(err) }, "The step broke");
    log.error(err);
  }
  await close();

  expect(events()).toHaveLength(errors.length * 2);
  const private_ = ["secret_ma", password, key, "tail", "shared-token", "asked", "session-cookie"];
  const told = [...envelopes, ...lines].join("");
  expect(private_.filter((word) => told.includes(word))).toEqual([]);
  expect(envelopes.join("")).not.toMatch(/context_line|"(vars|breadcrumbs|request|extra|user)"/);
});

test("metrics count the queue, workers, webhooks and steps, and name no tenant", async () => {
  const { metrics } = await withMonitor("web");
  const admin = await seedOrganization();
  await addRepository(admin, { ...admin, source: "/srv/crown-jewels" });
  await publishHeartbeat("one", { status: "sandboxed" });
  await receiveWebhook({ id: "1", event: "push", signature: null, body: "{}" });
  observeStep("succeeded", 20);

  const text = await metrics();
  expect(text.split("\n")).toEqual(
    expect.arrayContaining([
      'proctor_queue_steps{state="waiting"} 1',
      'proctor_queue_steps{state="active"} 0',
      "proctor_workers 1",
      'proctor_webhook_seconds_count{outcome="unsigned"} 1',
      'proctor_step_seconds_sum{outcome="succeeded"} 20',
      expect.stringMatching(/^process_resident_memory_bytes \d+/),
    ]),
  );
  expect(text).not.toMatch(new RegExp(`crown-jewels|${admin.organizationId}`));
});

test("without Redis the web app is ready, a worker is not, and no depth is claimed", async () => {
  const [web, worker] = [await withMonitor("web"), await withMonitor("worker")];
  expect(await worker.probes()).toEqual({ live: 200, ready: 200 });
  await cutOff("REDIS_URL");
  expect(await web.probes()).toEqual({ live: 200, ready: 200 });
  expect(await worker.probes()).toEqual({ live: 200, ready: 503 });
  const text = await web.metrics();
  expect(text).toContain("process_cpu_seconds_total");
  expect(text).not.toContain("proctor_queue_steps");
});

test("without Postgres, or while draining, a process is live but not ready", async () => {
  const [web, draining] = [await withMonitor("web"), await withMonitor("worker", () => false)];
  expect(await draining.probes()).toEqual({ live: 200, ready: 503 });
  await cutOff("DATABASE_URL");
  expect(await web.probes()).toEqual({ live: 200, ready: 503 });
});

test("a monitor's port that is in use stops the start, by name", async () => {
  const env = { ...process.env, PROCTOR_MONITOR_PORT: String((await listen()).port) };
  await expect(startOperations("web", { write() {} }, env)).rejects.toThrow("PROCTOR_MONITOR_PORT");
});

test("production has no local organization, and set-up can only create the App", async () => {
  vi.stubEnv("PROCTOR_ENV", "production");
  await queueFirstExample();
  await expect(localViewer()).rejects.toThrow(NotFoundError);
  const choices = { isPublic: false };
  await expect(appCreationForm(await seedOrganization(), choices)).rejects.toThrow(NotFoundError);
  expect(await appCreationForm(SET_UP_VIEWER, choices)).toHaveProperty("manifest");
  await expect(listOrganizations(SET_UP_VIEWER)).rejects.toThrow(NotFoundError);
  expect(await services.sql("SELECT id FROM organizations WHERE name = 'Local'")).toEqual([]);
});
