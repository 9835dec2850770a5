import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { text as readText } from "node:stream/consumers";
import {
  addRepository,
  cancelRun,
  getRun,
  getRunFile,
  listRepositories,
  listRunFindings,
  localViewer,
  queueFirstExample,
  removeRepository,
  serviceHealth,
  startRun,
} from "@proctor/platform";
import { emptyQueue, startTestServices } from "@proctor/platform/testing";
import { afterEach, beforeEach, expect, onTestFinished, test } from "vitest";
import { workspacePrefix } from "./execute/workspace.ts";

const patiently = { timeout: 110_000, interval: 100 };

let services, viewer, folder, workers;

beforeEach(async () => {
  services = await startTestServices();
  viewer = await localViewer();
  folder = mkdtempSync(join(tmpdir(), "proctor-worker-"));
  workers = [];
});

afterEach(async () => {
  for (const worker of workers) await worker.stop("SIGINT");
  await services.stop();
  rmSync(folder, { recursive: true, force: true });
});

function startWorker(env = {}) {
  const child = spawn(process.execPath, [join(import.meta.dirname, "main.ts")], {
    env: { ...process.env, PROCTOR_DATA_DIR: join(folder, "data"), ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const logs = [];
  createInterface(child.stdout).on("line", (line) => logs.push(JSON.parse(line)));
  const closed = once(child, "close");
  const worker = {
    logs,
    async stop(signal) {
      child.kill(signal);
      return (await closed)[0];
    },
  };
  workers.push(worker);
  return worker;
}

function workspaces() {
  const prefix = workspacePrefix(join(folder, "data"));
  return readdirSync(tmpdir()).filter((name) => name.startsWith(prefix));
}

async function skipExample() {
  await queueFirstExample();
  await removeRepository(viewer, (await listRepositories(viewer, viewer.organizationId))[0].id);
}

/** Commits to this test's repository, and returns its path. */
function commit(subject, files) {
  const root = join(folder, "shop");
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args) => execFileSync("git", args, { cwd: root, env });
  git("-c", "init.defaultBranch=main", "init", "--quiet");
  git("add", ".");
  git("-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-qm", subject);
  return root;
}

async function ended({ id }) {
  await expect.poll(async () => (await getRun(viewer, id)).finishedAt, patiently).not.toBeNull();
  return getRun(viewer, id);
}

/**
 * A run whose install connects to this test, and fails once the test hangs up. Until then, the
 * connection is open for exactly as long as that process lives.
 */
async function queueHeldRun() {
  await skipExample();
  const server = createServer((socket) => socket.on("error", () => {}).resume());
  const installs = [];
  server.on("connection", (socket) => installs.push(socket));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());

  const source = commit("Hold the install", {
    "hold.cjs": `require("net").connect(${server.address().port}, "127.0.0.1").resume();`,
    "proctor.yaml": "install: node hold.cjs && echo let go && exit 7\n",
  });
  const { run } = await addRepository(viewer, { ...viewer, source });
  async function install(nth) {
    await expect.poll(() => installs.length, patiently).toBe(nth);
    const socket = installs[nth - 1];
    return {
      letGo: () => socket.end(),
      died: () => expect.poll(() => socket.closed, patiently).toBe(true),
    };
  }
  return { run, install };
}

test("a repository's missed fault is stored, and a commit that tests it makes it gone", async () => {
  await skipExample();
  const tests = (...checks) =>
    `from shipping import is_free\n\n\ndef test_is_free():\n${checks.map((check) => `    assert ${check}\n`).join("")}`;
  const source = commit("Add free shipping", {
    "requirements.txt": "pytest\n",
    "shipping.py": "def is_free(total):\n    return total >= 50\n",
    "test_shipping.py": tests("is_free(80)", "not is_free(20)"),
  });
  const worker = startWorker();
  const { repository, run } = await addRepository(viewer, { ...viewer, source });

  expect(await ended(run)).toMatchObject({
    failure: null,
    commit: { branch: "main", subject: "Add free shipping" },
  });
  const { faults } = await getRunFile(viewer, run.id, "shipping.py");
  const boundary = faults.find((fault) => fault.replacement === ">");
  expect(boundary).toMatchObject({ verdict: "missed", coveredByCount: 1 });
  expect(await listRunFindings(viewer, run.id)).toContainEqual(
    expect.objectContaining({ id: boundary.id, path: "shipping.py", state: "new" }),
  );

  commit("Test the boundary", {
    "shipping.py": "# Free from 50.\n\n\ndef is_free(total):\n    return total >= 50\n",
    "test_shipping.py": tests("is_free(80)", "not is_free(20)", "is_free(50)"),
  });
  const second = await ended(await startRun(viewer, { repositoryId: repository.id }));
  expect(second).toMatchObject({ number: 2, failure: null });
  expect(await listRunFindings(viewer, second.id)).toContainEqual(
    expect.objectContaining({ id: boundary.id, state: "gone", goneReason: "caught" }),
  );
  await expect.poll(workspaces, patiently).toEqual([]);
  expect(worker.logs).toContainEqual(
    expect.objectContaining({ runId: run.id, msg: "Run succeeded" }),
  );
}, 300_000);

test("a first start queues the example, and the service is healthy while the worker lives", async () => {
  const worker = startWorker({ PROCTOR_DRAIN_SECONDS: "0" });
  await expect.poll(serviceHealth, patiently).toMatchObject({ ok: true });
  expect(await listRepositories(viewer, viewer.organizationId)).toMatchObject([
    { source: "example:python" },
  ]);
  expect(await worker.stop("SIGTERM")).toBe(0);
  expect(await serviceHealth()).toMatchObject({ ok: false, worker: false });
});

test("SIGTERM lets the step in hand finish, and takes no other", async () => {
  const { run, install } = await queueHeldRun();
  const worker = startWorker();
  const held = await install(1);
  const next = await addRepository(viewer, { ...viewer, source: join(folder, "missing") });
  const stopped = worker.stop("SIGTERM");
  await expect.poll(serviceHealth, patiently).toMatchObject({ worker: false });
  held.letGo();
  expect(await stopped).toBe(0);
  expect((await getRun(viewer, run.id)).failure.log).toContain("let go");
  expect((await getRun(viewer, next.run.id)).status).toBe("queued");
});

test.each(["SIGINT", "SIGTERM"])(
  "%s, with no time to drain, ends the step's processes, and the next start runs it again",
  async (signal) => {
    const { run, install } = await queueHeldRun();
    const worker = startWorker(signal === "SIGTERM" ? { PROCTOR_DRAIN_SECONDS: "0.1" } : {});
    const first = await install(1);
    await expect
      .poll(() => getRun(viewer, run.id), patiently)
      .toMatchObject({
        status: "running",
        progress: { phase: "install" },
      });

    expect(workspaces()).toHaveLength(1);
    expect(await worker.stop(signal)).toBe(0);
    await first.died();
    expect(workspaces()).toEqual([]);
    expect(await getRun(viewer, run.id)).toMatchObject({ status: "queued", progress: null });

    startWorker();
    (await install(2)).letGo();
    expect((await ended(run)).failure).toMatchObject({
      kind: "install-failed",
      log: expect.stringContaining("let go"),
    });
  },
);

test("a run outlives a killed worker and an emptied Redis", async () => {
  const { run, install } = await queueHeldRun();
  const worker = startWorker();
  const first = await install(1);
  await worker.stop("SIGKILL");
  await first.died();
  await emptyQueue();
  await services.expireLeases();

  startWorker();
  (await install(2)).letGo();
  expect((await ended(run)).failure.kind).toBe("install-failed");
});

test.each([
  ["cancelling", (run) => cancelRun(viewer, run.id)],
  ["removing its repository", (run) => removeRepository(viewer, run.repositoryId)],
])("%s stops a run, and the worker takes the next", async (_, stop) => {
  const { run, install } = await queueHeldRun();
  startWorker();
  const held = await install(1);
  const next = await addRepository(viewer, { ...viewer, source: join(folder, "missing") });
  await stop(run);
  await held.died();
  expect((await ended(next.run)).failure.kind).toBe("checkout-failed");
});

test("a worker that keeps breaking fails the run by name, and tells the log and Sentry", async () => {
  await skipExample();
  const { run } = await addRepository(viewer, {
    ...viewer,
    source: commit("Start", { "a.py": "" }),
  });
  await services.sql("ALTER TABLE runs ADD CHECK (commit_sha IS NULL)");
  const events = [];
  await using sentry = createHttpServer((request, response) => {
    void readText(request).then((envelope) => {
      events.push(JSON.parse(envelope.split("\n")[2]));
      response.end();
    });
  });
  await once(sentry.listen(0, "127.0.0.1"), "listening");
  const worker = startWorker({ SENTRY_DSN: `http://key@127.0.0.1:${sentry.address().port}/1` });
  expect((await ended(run)).failure.kind).toBe("internal");
  await worker.stop("SIGTERM");
  const errors = worker.logs.filter(({ runId, err }) => runId === run.id && err);
  expect(errors.map(({ attempt }) => attempt)).toEqual([1, 2, 3]);
  expect(new Map(events.map((event) => [event.event_id, event.tags.run_id]))).toEqual(
    new Map(errors.map(({ sentryId }) => [sentryId, run.id])),
  );
});

test("with no sandbox and no opt-in, nothing runs and the health says why", async () => {
  const { run } = await queueHeldRun();
  startWorker({ PATH: folder, PROCTOR_ALLOW_UNSANDBOXED: "" });
  expect((await ended(run)).failure).toMatchObject({
    kind: "sandbox-unavailable",
    advice: expect.stringContaining("PROCTOR_ALLOW_UNSANDBOXED=1"),
  });
  await expect.poll(serviceHealth, patiently).toMatchObject({ sandbox: { status: "unavailable" } });
});

test.each(["DATABASE_URL", "REDIS_URL"])("a wrong password in %s gets one line", (setting) => {
  const url = new URL(process.env[setting]);
  url.password = "mistyped";
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [join(import.meta.dirname, "main.ts")],
    {
      env: { ...process.env, PROCTOR_DATA_DIR: join(folder, "data"), [setting]: url.href },
      encoding: "utf8",
      timeout: patiently.timeout,
    },
  );
  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
  expect(stderr.split("\n")).toEqual([expect.stringContaining(setting), ""]);
  expect(stderr).not.toContain("mistyped");
});
