import { expect, test } from "vitest";
import { failureOf, sandboxSetting } from "../checkout/fixtures/repositories.ts";
import { REPORT, scriptedScorer } from "./fixtures/scripted-scorer.ts";
import { RUN_LIMITS } from "./limits.ts";
import { runScorer } from "./run-scorer.ts";

/** Runs a script in the CLI's place, to misbehave as a CLI sharing a sandbox with tests could. */
async function run(script, limits = {}) {
  const { report } = await runScorer(await sandboxSetting(), {
    scorer: scriptedScorer(script),
    limits: { ...RUN_LIMITS, ...limits },
    onProgress() {},
  });
  return report;
}

test("returns the report of a run that finished", async () => {
  expect(await run("fs.writeFileSync(path, report); finish()")).toEqual(REPORT);
});

test.each([
  [
    "crashes",
    'throw new Error("out of luck")',
    {
      message: expect.stringContaining("exit code 1"),
      log: expect.stringContaining("out of luck"),
    },
  ],
  [
    "is killed",
    'fs.writeSync(2, "last words"); process.kill(process.pid, 9)',
    { message: expect.stringContaining("killed"), log: "last words" },
  ],
  [
    "never says that it finished",
    "fs.writeFileSync(path, report)",
    { message: expect.stringContaining("before it finished") },
  ],
  ["writes no report", "finish()", { details: [expect.stringContaining("missing")] }],
  [
    "leaves a link for a report",
    'fs.writeFileSync(path + "2", report); fs.symlinkSync("report.json2", path); finish()',
    { details: [expect.stringContaining("not a plain file")] },
  ],
  [
    "leaves a pipe for a report",
    '(await import("node:child_process")).execFileSync("mkfifo", [path]); finish()',
    { details: [expect.stringContaining("not a plain file")] },
  ],
  [
    "writes half a report",
    "fs.writeFileSync(path, report.slice(0, 20)); finish()",
    { details: [expect.stringContaining("The whole file")] },
  ],
  [
    "writes millions of empty faults",
    `fs.writeFileSync(path, report.replace('"files":{}', '"files":{"a":{"language":"python","source":"","mutants":[' + "{},".repeat(5e6) + '{}]}}')); finish()`,
    { details: [expect.stringContaining("not in the form")] },
  ],
  [
    "writes another kind of report",
    `fs.writeFileSync(path, report.replace('"2"', '"9"')); finish()`,
    { details: [expect.stringContaining("schemaVersion")] },
  ],
])("a scorer that %s gives a named failure", async (_, script, expected) => {
  expect(await failureOf(run(script))).toMatchObject({ kind: "internal", ...expected });
});

test.each([
  ["report is larger", "fs.writeFileSync(path, report); finish()", { reportBytes: 10 }],
  ["took longer", "setInterval(() => {}, 1000)", { execute: { seconds: 0.5, outputBytes: 1000 } }],
  [
    "printed more",
    'setInterval(() => console.log("x".repeat(500)))',
    { execute: { seconds: 100, outputBytes: 1000 } },
  ],
])("a limit is named: %s", async (words, script, limits) => {
  expect(await failureOf(run(script, limits))).toMatchObject({
    kind: "limit-reached",
    message: expect.stringContaining(words),
  });
});
