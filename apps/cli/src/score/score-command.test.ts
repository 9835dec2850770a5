import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { RunFailure, outOfScope, scoreEventSchema } from "@proctor/core";
import { Command } from "commander";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { reportOf } from "./fixtures/reports.ts";
import { addScoreCommand } from "./score-command.ts";

const score = vi.hoisted(() => vi.fn());
vi.mock("@proctor/score", async (original) => ({ ...(await original()), score }));
const upload = vi.hoisted(() => vi.fn());
vi.mock("../upload/prepare-upload.ts", () => ({ prepareUpload: async () => upload }));

const ALL_REPORTS = "--report out/r.json --html r.html --markdown r.md --sarif r.sarif";
const HALF = [{ status: "Killed" }, { status: "Survived" }];
const home = process.cwd();
let printed;

beforeEach(() => {
  process.chdir(mkdtempSync(join(tmpdir(), "proctor-cli-")));
  score.mockReset().mockResolvedValue(reportOf(HALF));
  printed = "";
  const print = (text) => Boolean((printed += text));
  vi.spyOn(console, "log").mockImplementation(print);
  vi.spyOn(console, "error").mockImplementation(print);
  vi.spyOn(process.stdout, "write").mockImplementation(print);
  vi.spyOn(process, "once").mockReturnThis();
});

afterEach(() => {
  vi.restoreAllMocks();
  const folder = process.cwd();
  process.chdir(home);
  rmSync(folder, { recursive: true });
  process.exitCode = 0;
});

async function proctorScore(words) {
  const program = new Command().exitOverride().configureOutput({ writeErr() {} });
  addScoreCommand(program);
  await program.parseAsync(["score", ...words.split(" ").filter(Boolean)], { from: "user" });
  return process.exitCode;
}

test("flags reach the engine", async () => {
  await proctorScore(
    "src --tests a --tests b --base main --workers 3 --mutants 9 --seed s --only x --budget 30 --no-cache",
  );
  await proctorScore("");
  const [[given], [defaults]] = score.mock.calls;
  expect(given).toMatchObject({
    paths: ["src"],
    tests: ["a", "b"],
    base: "main",
    workers: 3,
    mutants: 9,
    seed: "s",
    only: ["x"],
    budgetSeconds: 30,
    cache: false,
  });
  expect(defaults).toMatchObject({ paths: [], budgetSeconds: undefined, cache: true });
});

test.each(["--workers 0", "--mutants 1.5", "--budget soon", "--min-score 101"])(
  "%s is refused",
  async (words) => {
    await expect(proctorScore(words)).rejects.toMatchObject({ code: "commander.invalidArgument" });
  },
);

test.each([
  ["a score at the minimum", "50%", HALF, 0],
  ["a score below it", "50.1", HALF, 1],
  ["nothing in scope", "80", [{ status: "Pending", statusReason: outOfScope.change }], 0],
  ["only skipped faults", "80", [{ status: "Ignored" }], 0],
  ["a fault that went unexamined", "0", [{ status: "Pending", statusReason: "Flaky" }], 1],
  ["a fault that broke the runner", "0", [{ status: "RuntimeError" }], 1],
])("with %s, --min-score %s decides the exit code", async (_, minimum, faults, code) => {
  score.mockResolvedValue(reportOf(faults));
  expect(await proctorScore(`--min-score ${minimum}`)).toBe(code);
});

test("every report is written, even below the minimum", async () => {
  expect(await proctorScore(`${ALL_REPORTS} --min-score 90`)).toBe(1);
  expect(JSON.parse(readFileSync("out/r.json", "utf8"))).toEqual(reportOf(HALF));
  expect(readFileSync("r.html", "utf8")).toContain("<h1>Score 50%</h1>");
  expect(readFileSync("r.md", "utf8")).toContain("## Proctor: 50%");
  expect(JSON.parse(readFileSync("r.sarif", "utf8")).version).toBe("2.1.0");
});

test.each([
  ["no-tests", 2],
  ["red-baseline", 3],
  ["endless-test", 4],
])("%s exits with %i and writes no report", async (kind, code) => {
  score.mockRejectedValue(new RunFailure({ kind, message: "Cause.", advice: "Advice." }));
  expect(await proctorScore(ALL_REPORTS)).toBe(code);
  expect(printed).toBe("Cause.\nAdvice.");
  expect(readdirSync(".")).toEqual([]);
});

test("a failed upload leaves the exit code to the score, and keeps the report to send", async () => {
  upload.mockRejectedValue(new RunFailure({ kind: "internal", message: "Away.", advice: "Wait." }));
  const file = ".proctor/unsent-report.json";
  expect(await proctorScore("--share --report r.json")).toBe(0);
  expect(printed).toContain("Away.\nWait.");
  expect(printed).toContain(`The score was not uploaded. To send it: proctor upload ${file}`);
  for (const each of ["r.json", file])
    expect(JSON.parse(readFileSync(each, "utf8"))).toEqual(reportOf(HALF));

  expect(await proctorScore("--share --json --min-score 90")).toBe(1);
  const [line] = process.stdout.write.mock.lastCall;
  expect(JSON.parse(line)).toMatchObject({
    type: "upload-failed",
    failure: { message: "Away." },
    file,
  });
});

test.each(["--html .", "--html new/", "--sarif file/r", "--report r --html ./r"])(
  "%s is refused before any work is done",
  async (words) => {
    writeFileSync("file", "");
    expect(await proctorScore(words)).toBe(2);
    expect(score).not.toHaveBeenCalled();
  },
);

test("a bad proctor.yaml exits with 2 and names the line", async () => {
  writeFileSync("proctor.yaml", "score:\n  budget: soon\n");
  expect(await proctorScore("")).toBe(2);
  expect(printed).toContain("line 2: score.budget");
});

test("--json prints only events, and a crash is one of them", async () => {
  await proctorScore("--json");
  score.mockRejectedValue(new TypeError("Broken"));
  expect(await proctorScore("--json")).toBe(4);
  const events = printed
    .trim()
    .split("\n")
    .map((line) => scoreEventSchema.parse(JSON.parse(line)));
  expect(events).toMatchObject([
    { type: "finished", tally: { score: 50 } },
    { type: "failed", failure: { kind: "internal" } },
  ]);
});
