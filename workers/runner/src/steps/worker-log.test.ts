import { expect, test } from "vitest";
import { workerLog } from "./worker-log.ts";

function logged(logFormat, act) {
  const lines = [];
  const settings = { logLevel: "info", logFormat, url: "http://localhost:3000" };
  act(workerLog(settings, (line) => lines.push(line)).child({ runId: "r1", attempt: 2 }));
  return lines;
}

test("as text, a line tells what happened and where to read about it", () => {
  expect(logged("text", (log) => log.info({ failure: "no-tests" }, "Run failed"))).toEqual([
    expect.stringMatching(/^\d\d:\d\d:\d\d  Run failed: no-tests  http:\S+:3000\/runs\/r1\n$/),
  ]);
});

test("as text, an error keeps its stack", () => {
  const [line] = logged("text", (log) => log.error({ err: new Error("no disk") }, "Broke"));
  expect(line).toMatch(/Broke .*\nError: no disk\n +at /);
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
