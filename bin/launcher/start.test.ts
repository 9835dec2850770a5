import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "../bootstrap/paths.mjs";
import { tryLock } from "./processes/file-lock.ts";
import { freePort } from "./servers/ports.ts";

async function busyPort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return { PORT: String(server.address().port) };
}

function dataInUse(dataDir) {
  mkdirSync(join(dataDir, "servers"));
  onTestFinished(tryLock(join(dataDir, "servers", "start.lock")));
  return {};
}

test.each([
  ["a busy port", busyPort, /Port \d+ is in use\. Set PORT/],
  ["a port that is no number", () => ({ PORT: "80a" }), /PORT is "80a"/],
  ["an address with a path", () => ({ PROCTOR_URL: "https://a.example/b" }), /PROCTOR_URL must/],
  [
    "a GitHub with no scheme",
    () => ({ PROCTOR_GITHUB_URL: "a.example" }),
    /PROCTOR_GITHUB_URL must/,
  ],
  ["a short key", () => ({ PROCTOR_ENCRYPTION_KEY: "s3cret" }), /32 characters or more/],
  ["production", () => ({ PROCTOR_ENV: "production" }), /has no local sign-in/],
  ["a second start on the same data", dataInUse, /already running on/],
  [
    "a data folder that cannot be made",
    () => ({ PROCTOR_DATA_DIR: import.meta.filename }),
    /Cannot keep data in/,
  ],
  ["a machine without git", (empty) => ({ PATH: empty }), /git is not on PATH/],
  [
    "a DATABASE_URL that is no URL",
    () => ({ DATABASE_URL: "s3cret" }),
    /DATABASE_URL is not a URL/,
  ],
  [
    "a REDIS_URL where nothing listens",
    async () => ({ REDIS_URL: `redis://:s3cret@127.0.0.1:${await freePort()}` }),
    /Nothing answers at 127.0.0.1:\d+, which REDIS_URL names/,
  ],
])("%s gets one clear line", async (_, settings, line) => {
  const dataDir = mkdtempSync(join(tmpdir(), "proctor-start-"));
  onTestFinished(() => rmSync(dataDir, { recursive: true }));
  const env = {
    PATH: process.env.PATH,
    PORT: String(await freePort()),
    PROCTOR_DATA_DIR: dataDir,
    ...(await Promise.resolve(settings(dataDir))),
  };

  const started = promisify(execFile)(process.execPath, [join(ROOT, "bin/start")], {
    env,
    timeout: 60_000,
  });
  const { code, stdout, stderr } = await started.catch((error) => error);
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  expect(stderr.split("\n")).toEqual([expect.stringMatching(line), ""]);
  expect(stderr).not.toContain("s3cret");
});
