import { describe, expect, test } from "vitest";
import {
  FEES,
  PASSING,
  TESTS,
  WRONG_VALUE,
  edited,
  raised,
  running,
  scriptedCheck,
} from "../testing/fixtures/scripted-check.ts";

const OTHER_INPUT = edited(TESTS, "fee(20)", "fee(49)");
const FLAKY = ["passed", WRONG_VALUE, "passed"];
const paid = (outcome) => ({ tests: running({ ...PASSING, test_paid: outcome }) });

async function validation(options) {
  const report = await scriptedCheck({ after: OTHER_INPUT, gates: ["validation"], ...options });
  return { ...report.gates[0], findings: report.findings, asked: report.asked };
}

describe("a touched test", () => {
  test.each([
    ["passes", "passed", "passed", "passed", []],
    ["fails", "passed", WRONG_VALUE, "failed", ["test-fails"]],
    ["fails, and came and went before", FLAKY, WRONG_VALUE, "failed", ["test-fails"]],
    ["comes and goes", "passed", FLAKY, "failed", ["test-flaky"]],
    ["comes and goes, and always failed", WRONG_VALUE, FLAKY, "failed", ["test-flaky"]],
    [
      "comes and goes, as in the analysis",
      [WRONG_VALUE, "passed"],
      FLAKY,
      "passed",
      ["test-flaky"],
    ],
    [
      "comes and goes, as in six more runs of the base",
      [...Array(5).fill("passed"), WRONG_VALUE],
      FLAKY,
      "passed",
      ["test-flaky"],
    ],
    ["is now skipped", "passed", "skipped", "failed", ["test-not-run"]],
    ["is still skipped", "skipped", "skipped", "passed", []],
  ])("that %s", async (_, was, is, verdict, rules) => {
    const gate = await validation({ base: paid(was), head: paid(is) });
    expect([gate.verdict, gate.findings.map(({ rule }) => rule)]).toEqual([verdict, rules]);
  });

  test("that fails is reported at the line that failed, with the count and the error", async () => {
    expect((await validation({ head: paid(FLAKY) })).findings).toMatchObject([
      {
        file: TESTS,
        line: 7,
        test: "test_paid",
        message: "It failed 1 of 3 times, with AssertionError: assert 7 == 5",
        advice: expect.stringContaining("races"),
      },
    ]);
    const elsewhere = paid(raised("KeyError", "'a'", "fees.py", 2));
    expect((await validation({ head: elsewhere })).findings).toMatchObject([{ line: 6 }]);
  });

  test("is not excused by another that came and went on the base", async () => {
    const base = { tests: running({ ...PASSING, test_free: [WRONG_VALUE, "passed"] }) };
    expect((await validation({ base, head: paid(FLAKY) })).verdict).toBe("failed");
  });

  test("that is new may be skipped, but may not come and go", async () => {
    const after = { [TESTS]: `${FEES[TESTS]}\ndef test_new():\n    assert fee(1) == 5\n` };
    const verdictWith = async (outcome) => {
      const head = { tests: running({ ...PASSING, test_new: outcome }) };
      return (await validation({ after, head })).verdict;
    };
    expect([await verdictWith("skipped"), await verdictWith(FLAKY)]).toEqual(["passed", "failed"]);
  });

  test("fails with any of its rows, and not with its neighbour", async () => {
    const rows = { "test_paid[1]": "passed", "test_paid[a::b]": WRONG_VALUE };
    const head = { tests: running({ test_free: WRONG_VALUE, ...rows }) };
    expect((await validation({ head })).findings).toMatchObject([{ test: "test_paid[a::b]" }]);
  });

  test("that no runner collects, or whose run stops, leaves the gate incomplete", async () => {
    const missing = async (more) =>
      (await validation({ head: { tests: running({}, more) } })).missing;
    expect(await missing({})).toEqual([expect.stringMatching(/test_paid was not run/)]);
    expect(await missing({ ending: "crashed", output: "a\nb\nc\nKilled\n" })).toEqual([
      "A run stopped before its end. It last printed: b c Killed",
    ]);
  });

  test.each([
    [{ uncollected: [{ file: TESTS, error: raised("KeyError", "a", TESTS, 2) }] }, TESTS, 2],
    [{ strayErrors: [raised("KeyError", "a", "fees.py", 3)] }, "fees.py", 3],
    [{ strayErrors: [{ name: "KeyError", message: "a", frames: [] }] }, TESTS, 1],
  ])("fails once for an error outside it: %j", async (more, file, line) => {
    const message = "The run fails outside any test, with KeyError: a";
    expect(await validation({ head: { tests: running({}, more) } })).toMatchObject({
      verdict: "failed",
      missing: [],
      findings: [{ rule: "test-fails", file, line, message }],
    });
  });
});

describe("a static check", () => {
  test.each([
    [`${TESTS}(12,1): E1`, TESTS, 12],
    [`${TESTS} has 2 faults:3`, TESTS, 1],
    ["Broken", "a.txt", 1],
  ])("that prints %j is reported at %s:%i", async (output, file, line) => {
    const after = { ...OTHER_INPUT, "a.txt": "" };
    const { findings } = await validation({
      before: NAMED,
      after,
      base: failing("a"),
      head: failing(output),
    });
    expect(findings).toMatchObject([
      {
        file,
        line,
        message: "lint fails, as it did before the change.",
        advice: "Fix what it reports.",
        blocking: false,
      },
    ]);
  });
  const NAMED = { "proctor.yaml": "check: { static: [lint] }" };
  const DETECTED = { "ruff.toml": "" };
  const failing = (output) => ({ static: [{ ending: "failed", output }] });
  const PASSES = { static: [{ ending: "passed", output: "" }] };
  const ABSENT = failing("sh: 1: lint: not found\n");

  test.each([
    ["passes", NAMED, failing("a"), PASSES, "passed", 0],
    ["now fails", NAMED, PASSES, failing(""), "failed", 1],
    ["fails as it did", NAMED, failing("a\nb"), failing("a\n\nc\n"), "passed", 1],
    ["has more to say", NAMED, failing("a"), failing("a\nb"), "failed", 1],
    [
      "does not end",
      NAMED,
      PASSES,
      { static: [{ ending: "deadline", output: "" }] },
      "incomplete",
      0,
    ],
    ["is named, and not installed", NAMED, ABSENT, ABSENT, "incomplete", 0],
    ["is detected, and not installed", DETECTED, ABSENT, ABSENT, "passed", 1],
    ["is detected, and no longer installed", DETECTED, PASSES, ABSENT, "incomplete", 0],
  ])("that %s", async (_, before, base, head, verdict, findings) => {
    const gate = await validation({ before, base, head });
    expect([gate.verdict, gate.findings.length]).toEqual([verdict, findings]);
  });

  test("that fails is reported where it says, with the end of what it printed", async () => {
    const lines = [`${TESTS}:4:1: E1`, ...Array.from({ length: 12 }, (_, at) => `Line ${at}`)];
    const after = { ...OTHER_INPUT, "a.txt": "" };
    const head = failing(lines.join("\n"));
    expect((await validation({ before: NAMED, after, base: PASSES, head })).findings).toMatchObject(
      [
        {
          rule: "static-check-failed",
          file: TESTS,
          line: 4,
          message: "lint fails.",
          after: lines.slice(1).join("\n"),
        },
      ],
    );
  });

  const scripts = (...names) =>
    JSON.stringify({ scripts: Object.fromEntries(names.map((name) => [name, "x"])) });
  test.each([
    [
      { "package.json": scripts("lint", "build", "type-check", "lint:fix") },
      "src/a.ts",
      [".: npm run lint", ".: npm run type-check"],
    ],
    [
      { "package.json": scripts("lint"), "web/package.json": scripts("lint", "tsc") },
      "web/a.jsx",
      [".: npm run lint", "web: npm run tsc"],
    ],
    [
      { "a/package.json": scripts("lint"), "a/b/package.json": scripts("lint") },
      "a/b/c.mjs",
      ["a: npm run lint"],
    ],
    [{ "web/package.json": scripts("lint") }, "api/a.ts", []],
    [
      { "package.json": scripts("prelint", "typecheck", "check:types") },
      "a.cts",
      [".: npm run typecheck", ".: npm run check:types"],
    ],
    [{ "package.json": scripts("lint"), "ruff.toml": "" }, "a.js.pyc", []],
    [{ "package.json": scripts("lint"), "ruff.toml": "" }, "notes.md", []],
    [{ "api/.ruff.toml": "" }, "api/a.py", ["api: ruff check ."]],
    [{ "pyproject.toml": "[tool.ruff]\n[tool.mypy]\nstrict = true" }, "a.py", [".: ruff check ."]],
    [{ "pyproject.toml": '[tool.mypy]\nfiles = ["a"]' }, "a.py", [".: mypy"]],
    [{ "pyproject.toml": '[tool.mypy]\npackages = ["a"]' }, "a.py", [".: mypy"]],
    [{ ...NAMED, "ruff.toml": "" }, "a.py", [".: lint"]],
  ])("is detected from %j, for a change to %s", async (before, path, expected) => {
    const head = { static: (all) => all.map(() => PASSES.static[0]) };
    const { asked } = await validation({ before, after: { [path]: "" }, head });
    const run = asked.flatMap(({ input }) => input.map((it) => `${it.directory}: ${it.line}`));
    expect(run).toEqual(expected);
  });
});
