import { spawnSync } from "node:child_process";
import { join } from "node:path";
import {
  addRepository,
  cancelRun,
  getRunFile,
  listRepositories,
  listRunFindings,
  removeRepository,
  serviceHealth,
  startRun,
} from "@proctor/platform";
import { emptyQueue } from "@proctor/platform/testing";
import { expect, test } from "vitest";
import {
  commit,
  ended,
  folder,
  patiently,
  queueHeldRun,
  services,
  skipExample,
  startWorker,
  useWorkers,
  viewer,
  workspaces,
} from "./fixtures/workers.ts";

useWorkers();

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
