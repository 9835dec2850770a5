import { expect, test } from "vitest";
import { openLog } from "./log.ts";
import { scrub } from "./scrub.ts";

function logged(logFormat, act) {
  const lines = [];
  const settings = { logLevel: "info", logFormat, url: "http://localhost:3000" };
  act(openLog(settings, (line) => lines.push(line)).child({ runId: "r1", attempt: 2 }));
  return lines;
}

test("as text, a line tells what happened and where to read about it", () => {
  expect(logged("text", (log) => log.info({ failure: "no-tests" }, "Run failed"))).toEqual([
    expect.stringMatching(/^\d\d:\d\d:\d\d  Run failed: no-tests  http:\S+:3000\/runs\/r1\n$/),
  ]);
});

test("as text, an error keeps its stack and its cause", () => {
  const err = new Error("no disk", { cause: Object.assign(new Error("full"), { code: "ENOSPC" }) });
  const [line] = logged("text", (log) => log.error({ err }, "Broke"));
  expect(line).toMatch(/Broke .*\nError: no disk\n +at .*\nCaused by Error ENOSPC: full\n +at /s);
});

test("as JSON, every field is kept, and nothing below the level", () => {
  const lines = logged("json", (log) => {
    log.debug("Too fine");
    log.info("Run started");
  });
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { msg: "Run started", runId: "r1", attempt: 2 },
  ]);
});

test("a field that names a secret is removed at any depth", () => {
  const fields = { request: { headers: { cookie: "a=b" }, body: "{}" }, accessToken: "t" };
  const [line] = logged("json", (log) => log.info(fields, "Asked"));
  expect(JSON.parse(line)).toMatchObject({
    request: { headers: "[removed]", body: "[removed]" },
    accessToken: "[removed]",
  });
});

test.each([
  ["to postgres://me:p@ss@db/x failed", "to postgres://[removed]@db/x failed"],
  ["GET /share/Zm9v-bar_1 failed", "GET /share/[removed] failed"],
  ["GET /sign-in?secret=abc&x=1 failed", "GET /sign-in?[removed] failed"],
  [`token ghs_12345_${"aB-c.".repeat(110)}z expired`, "token ghs_[removed] expired"],
  ["sk_live_abc and whsec_def", "sk_live_[removed] and whsec_[removed]"],
  ["sent Basic eC1hY2Nlc3MtdG9rZW46YQ==", "sent Basic [removed]"],
  ["signed eyJhbGci.eyJpYXQ.c2ln", "signed [removed]"],
  ["read -----BEGIN RSA PRIVATE KEY-----\\nMIIE", "read -----BEGIN [removed]"],
  [`Unexpected token 'd', "def price("... is not JSON`, "Unexpected token 'd', [removed]"],
  [
    "\nInvalid `tx.run.update()` invocation:\n\n{ data: 1 }",
    "Invalid `tx.run.update()` invocation:",
  ],
  ["Can't open '/srv/data/a.json'", "Can't open '/srv/data/a.json'"],
])("%j is scrubbed", (text, scrubbed) => {
  expect(scrub(text, {})).toBe(scrubbed);
});

test("a secret setting's value is removed wherever it stands", () => {
  const env = {
    AUTH_SECRET: " 0a1b2c3d4e\n",
    REDIS_URL: "redis://:p%40ssphrase@host",
    PORT: "3000",
  };
  expect(scrub("0a1b2c3d4e, p@ssphrase, p%40ssphrase on 3000", env)).toBe(
    "[removed], [removed], [removed] on 3000",
  );
});
