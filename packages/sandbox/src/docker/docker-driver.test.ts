import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { docker, open, privateFolder } from "../fixtures/open-sandbox.ts";
import { isDiskFull, mountLimitedDisk, unmountDisk } from "../index.ts";
import { containersOf, hasDocker } from "../testing/test-docker.ts";

const MEGABYTE = 1024 * 1024;

describe.runIf(hasDocker)("a container", () => {
  test("kills a process that passes its memory, says so, and goes on", async () => {
    const memoryBytes = 200 * MEGABYTE;
    const { run, sh, sandbox } = await open(await docker({ memoryBytes }));
    expect(await sandbox.denials()).toEqual({});
    const hog = await run([
      "node",
      "-e",
      "for (const all = []; ; ) all.push(Buffer.alloc(1e7, 1))",
    ]);
    expect(hog).toMatchObject({ end: "exited", exitCode: 137 });
    expect(await sandbox.denials()).toEqual({ memoryBytes });
    expect((await sh("echo still here")).stdout).toBe("still here\n");
  });

  test("refuses processes past its limit, says so, and has room again for the next command", async () => {
    const { sh, sandbox } = await open(await docker({ processes: 64 }));
    expect((await sh("for n in $(seq 100); do sleep 100 & done")).exitCode).not.toBe(0);
    expect(await sandbox.denials()).toEqual({ processes: 64 });
    expect((await sh("for n in $(seq 30); do sleep 100 & done")).exitCode).toBe(0);
  });

  test("has only its share of the processors", async () => {
    const { sh } = await open(await docker({ cpus: 0.5 }));
    const { stdout } = await sh(
      "cd /sys/fs/cgroup; cat cpu.max || cat cpu/cpu.cfs_quota_us cpu/cpu.cfs_period_us",
    );
    expect(stdout).toMatch(/^50000\s100000\n$/);
  });

  test("cannot write past the size of a limited disk", async () => {
    const disk = join(privateFolder(), "disk");
    mkdirSync(disk);
    await mountLimitedDisk(disk, 32 * MEGABYTE);
    onTestFinished(() => unmountDisk(disk));
    const { sh } = await open(await docker(), { scratch: disk });
    expect(await isDiskFull(disk)).toBe(false);
    expect((await sh("head -c 100M /dev/zero > /tmp/large")).stderr).toContain("No space left");
    expect(await isDiskFull(disk)).toBe(true);
  });

  test("outlives a command that signals every process", async () => {
    const { sh } = await open(await docker());
    await sh("kill -s TERM 1; kill -s KILL -- -1");
    expect((await sh("echo still here")).stdout).toBe("still here\n");
  });

  test("reaches an exempt host through the proxy alone, and only when opened to", async () => {
    const serve = async () => {
      const server = createServer((_, response) => response.end("a package"));
      await once(server.listen(0, "127.0.0.1"), "listening");
      onTestFinished(() => void server.close());
      return server.address().port;
    };
    const [registry, other] = [await serve(), await serve()];
    const driver = await docker({ exempt: [{ host: "127.0.0.1", port: registry }] });
    const { sh, sandbox } = await open(driver, { network: "host" });
    expect((await sh(`curl -s http://127.0.0.1:${registry}`)).stdout).toBe("a package");
    expect((await sh(`curl -s --noproxy '*' http://127.0.0.1:${registry}`)).exitCode).toBe(7);
    expect((await sh(`curl -sSf http://127.0.0.1:${other}`)).stderr).toContain("403");
    expect(await sandbox.denials()).toEqual({ addresses: [`127.0.0.1:${other}`] });

    const closed = await open(driver);
    expect((await closed.sh("find /run/proctor -type s; env | grep -i proxy")).stdout).toBe("");
  });

  test("is removed on closing, after a limit, and when it cannot start", async () => {
    const owner = randomUUID();
    const driver = await docker({ owner });
    const plain = await open(driver);
    const stopped = await open(driver, { limits: { seconds: 100, outputBytes: 10 } });
    await stopped.run(["yes"]);
    expect(await containersOf(owner)).toHaveLength(2);
    await Promise.all([plain.sandbox.close(), stopped.sandbox.close()]);
    const fileOverFolder = { source: import.meta.filename, target: "/usr" };
    await expect(open(driver, { mounts: [fileOverFolder] })).rejects.toThrow("not a directory");
    expect(await containersOf(owner)).toEqual([]);
  });

  test("is reaped once its scratch folder is gone, and by its owner alone", async () => {
    const owner = randomUUID();
    const driver = await docker({ owner });
    const [orphan, live] = [await open(driver), await open(driver)];
    rmSync(orphan.scratch, { recursive: true });
    expect(await (await docker()).reap()).toBe(0);
    expect(await driver.reap()).toBe(1);
    expect(await containersOf(owner)).toEqual(["running"]);
    expect((await live.sh("true")).exitCode).toBe(0);
  });
});
