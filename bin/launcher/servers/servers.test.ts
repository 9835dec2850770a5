import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { acceptsConnections } from "./ports.ts";

const parent = mkdtempSync(join(tmpdir(), "proctor-servers-"));
const folder = join(
  parent,
  "a private folder, with a name too long for a socket ".repeat(3).trim(),
);
const pidFile = join(folder, "postgres", "postmaster.pid");
mkdirSync(folder, { mode: 0o700 });
afterAll(() => rmSync(parent, { recursive: true, force: true }));

async function launchServers() {
  const launcher = spawn(process.execPath, [
    join(import.meta.dirname, "fixtures/serve.ts"),
    folder,
  ]);
  let stderr = "";
  launcher.stderr.on("data", (text) => (stderr += text));
  const ended = once(launcher, "close").then(([code]) => ({ code, stderr }));
  onTestFinished(async () => {
    launcher.kill();
    await ended;
  });
  const first = await Promise.race([once(launcher.stdout, "data"), ended]);
  if (!Array.isArray(first)) throw new Error(stderr);
  const { postgres, valkey } = JSON.parse(String(first));
  const ports = [postgres, valkey].map((url) => Number(new URL(url).port));
  const listening = () => Promise.all(ports.map((port) => acceptsConnections(port)));
  return { launcher, ended, postgres, valkey, listening };
}

function sql(url, statement) {
  return spawnSync("psql", ["-XwAt", "-c", statement, url], { encoding: "utf8" });
}

async function askValkey(url, commands) {
  const socket = connect(Number(new URL(url).port), "127.0.0.1");
  socket.write(`${commands.join("\r\n")}\r\nQUIT\r\n`);
  return (await socket.toArray()).join("");
}

test("Ctrl-C stops the servers, and the next start has their data", async () => {
  const first = await launchServers();
  const signIn = `AUTH ${new URL(first.valkey).password}`;
  sql(first.postgres, "CREATE TABLE kept AS SELECT 42");
  await askValkey(first.valkey, [signIn, "SET kept forty-two"]);
  first.launcher.kill("SIGINT");
  expect(await first.ended).toEqual({ code: 0, stderr: "" });
  expect(await first.listening()).toEqual([false, false]);

  const second = await launchServers();
  expect(sql(second.postgres, "TABLE kept").stdout).toBe("42\n");
  expect(await askValkey(second.valkey, [signIn, "GET kept"])).toContain("forty-two");
});

test("neither server answers without its password", async () => {
  const { postgres, valkey } = await launchServers();
  expect(sql(postgres.replace(/:\w+@/, "@"), "SELECT 1").stderr).toContain("no password supplied");
  expect(await askValkey(valkey, ["PING"])).toContain("NOAUTH");
});

test("the servers stop when their launcher is killed", async () => {
  const { launcher, listening } = await launchServers();
  launcher.kill("SIGKILL");
  await expect.poll(listening, { timeout: 30_000 }).toEqual([false, false]);
});

test("one server's crash stops the rest, and the pid file that it leaves is survived", async () => {
  const { ended, listening } = await launchServers();
  const [pid, ...rest] = readFileSync(pidFile, "utf8").split("\n");
  process.kill(Number(pid), "SIGKILL");
  expect(await ended).toEqual({
    code: 1,
    stderr: expect.stringContaining("Postgres stopped unexpectedly (SIGKILL)"),
  });
  expect(await listening()).toEqual([false, false]);

  const unrelated = spawn("sleep", ["100"], process.getuid() === 0 ? { uid: 65534 } : {});
  onTestFinished(() => void unrelated.kill());
  writeFileSync(pidFile, [unrelated.pid, ...rest].join("\n"));
  expect(sql((await launchServers()).postgres, "SELECT 1").stdout).toBe("1\n");
});
