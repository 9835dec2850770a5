import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { containersOf, hasDocker } from "@proctor/sandbox/testing";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { commit, repository } from "../checkout/fixtures/repositories.ts";
import { containerSandboxes, score, verdictsIn } from "./fixtures/score-source.ts";

vi.setConfig({ testTimeout: 300_000 });

const SECRET = "only-the-worker-knows";

const project = (body, files = {}) =>
  repository({
    "sums.py": "def add(a, b):\n    return a + b\n",
    "test_sums.py": `import os, subprocess\nfrom sums import add\n\n\ndef test_it():\n    ${body.replaceAll("\n", "\n    ")}\n`,
    ...files,
  });

// One worker runs them all in turn, on one cache, so each is the next run after the one before.
describe.runIf(hasDocker)("in containers", () => {
  let dataDir, sandboxes;
  beforeAll(async () => {
    dataDir = mkdtempSync(join(tmpdir(), "proctor-containers-"));
    writeFileSync(join(dataDir, "secret"), `install: ${SECRET}`);
    vi.stubEnv("PROCTOR_ENCRYPTION_KEY", SECRET);
    sandboxes = await containerSandboxes(dataDir, {
      PROCTOR_SANDBOX_MEMORY_MB: "512",
      PROCTOR_SANDBOX_DISK_MB: "200",
      PROCTOR_SANDBOX_PROCESSES: "200",
    });
  });
  afterEach(async () => {
    expect(await containersOf(dataDir)).toEqual([]);
    expect(readFileSync("/proc/mounts", "utf8")).not.toContain(dataDir);
  });
  afterAll(() => rmSync(dataDir, { recursive: true, force: true }));

  async function failureOf(source, job) {
    const { failure } = await score(source, { sandboxes, job });
    expect(JSON.stringify(failure)).not.toContain(SECRET);
    return failure;
  }

  test.each([
    ["an endless loop", "while True: pass", "endless-test", /test_it/],
    [
      "a memory hog",
      "kept = []\nwhile True: kept.append(b'x' * 10**7)",
      "limit-reached",
      /more than its 512 MB of memory/,
    ],
    [
      "too many processes",
      "[subprocess.Popen(['sleep', '9']) for _ in range(300)]",
      "limit-reached",
      /more than 200 processes/,
    ],
    [
      "a full disk",
      "with open('/tmp/big', 'ab') as file:\n    while True: file.write(b'x' * 10**6)",
      "limit-reached",
      /filled its 200 MB of disk/,
    ],
  ])("%s in a test ends in a clear message", async (_, body, kind, words) => {
    const config = kind === "endless-test" ? { "proctor.yaml": "score:\n  testTimeout: 2" } : {};
    const failure = await failureOf(project(body, config));
    expect(failure.kind).toBe(kind);
    expect([failure.message, ...failure.details].join()).toMatch(words);
  });

  test("an install that fills the disk and succeeds ends in a clear message too", async () => {
    const install = "cat /dev/zero > big || while mktemp -dp . >/dev/null; do :; done";
    // With no cache to restore, since its room is given back after the install.
    const job = { repositoryId: "uncached" };
    const failure = await failureOf(repository({ "proctor.yaml": { install } }), job);
    expect(failure.message).toContain("filled its 200 MB of disk");
  });

  test("endless output ends in a clear message", async () => {
    const failure = await failureOf(project("pass", { "proctor.yaml": "install: yes" }));
    expect(failure).toMatchObject({
      kind: "limit-reached",
      message: expect.stringContaining("printed more than 64 MB"),
    });
  });

  test("a link out of the checkout leads nowhere, for the worker or a test", async () => {
    const source = project("assert open('outside').read() == ''");
    for (const name of ["outside", "proctor.yaml"])
      symlinkSync(join(dataDir, "secret"), join(source, name));
    commit(source, {});
    expect(await failureOf(source)).toMatchObject({
      kind: "red-baseline",
      details: [expect.stringContaining("No such file or directory")],
    });
  });

  test("a test that reads its environment finds nothing of the worker's, and no way out", async () => {
    const failure = await failureOf(
      project(`seen = subprocess.getoutput('cat /proc/*/environ; ls -R /run; ls /sys/class/net')
found = [word for word in ('${SECRET.slice(5)}', 'postgres', 'redis', 'docker', '.sock', 'PROXY', 'eth') if word in seen]
raise Exception(f'read {"PATH=" in seen}, found {found}')`),
    );
    expect(failure.details).toEqual([expect.stringContaining("read True, found []")]);
  });

  test("an install cannot exempt an address, and is told what was refused", async () => {
    const server = createServer((_, response) => response.end(SECRET)).listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => void server.close());
    const address = `127.0.0.1:${server.address().port}`;
    const failure = await failureOf(
      repository({
        ".npmrc": `registry=http://${address}`,
        "proctor.yaml": `install: PROCTOR_REGISTRY_HOSTS=${address} curl -sSf http://${address}`,
      }),
    );
    expect(failure.kind).toBe("install-failed");
    expect(failure.details).toContainEqual(expect.stringContaining(`${address} was refused`));
  });

  test("after all of those, an ordinary project is scored", async () => {
    const { report, failure } = await score(project("assert add(2, 3) == 5"), { sandboxes });
    expect(failure).toBeUndefined();
    expect(verdictsIn(report, "sums.py")).toMatchObject({ "-": "Killed" });
  });
});
