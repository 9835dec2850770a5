import { describe, expect, test } from "vitest";
import { ABSENT, breaches, longest, most, nullable, oneOf, optional } from "../fixtures/schemas.ts";
import { cacheOwner } from "./cache-owner.ts";
import { changedLineFinder } from "./change.ts";
import { destinationOf, isSentInClear } from "./destination.ts";
import { isProposable } from "./edits.ts";
import { scoreEventSchema } from "./events.ts";
import { RunFailure, failureSchema } from "./failure.ts";
import { testRunSchema } from "./test-run.ts";

describe("what a run may touch", () => {
  test.each([
    [{ branch: "main", pullNumber: null, origin: "push" }, "main"],
    [{ branch: "main", pullNumber: 7 }, "pull 7"],
    [{ branch: "main", pullNumber: 7, origin: "trial" }, "a trial"],
    [{ branch: null }, ""],
  ])("%j writes the caches of %j", (run, owner) => expect(cacheOwner(run)).toBe(owner));

  test.each(["a.ts", "src/.gitignore", "docs/.github/a.md", "a..b/c"])(
    "a change may write %j",
    (path) => expect(isProposable(path)).toBe(true),
  );

  test.each([
    "",
    "/a",
    "a//b",
    "./a",
    "a/../b",
    "a/.GIT/config",
    ".GitHub/workflows/ci.yml",
    "a\\b",
    "a\nb",
  ])("a change may not write %j", (path) => expect(isProposable(path)).toBe(false));

  test.each([
    ["Models.Example", { host: "models.example", port: 443 }],
    ["a.example:80", { host: "a.example", port: 80 }],
    ["http://a.example/v1", { host: "a.example", port: 80 }],
    ["http://[::1]:8080", { host: "[::1]", port: 8080 }],
    ["ftp://a.example", undefined],
    ["git+https://a.example", undefined],
    ["not a host", undefined],
  ])("%j is the destination %j", (text, destination) =>
    expect(destinationOf(text)).toEqual(destination),
  );

  test.each([
    ["https://b.example", false],
    ["not a URL", false],
    ["http://a.example:8080/v1", false],
    ["http://a.example", true],
    ["http://b.example:8080", true],
  ])("a secret for %s is sent in clear, unexempted: %s", (url, isClear) => {
    expect(
      isSentInClear(url, [
        { host: "c.example", port: 80 },
        { host: "a.example", port: 8080 },
      ]),
    ).toBe(isClear);
  });

  test.each([
    ["a.py", 1, 4, undefined],
    ["a.py", 1, 5, 5],
    ["a.py", 7, 30, 7],
    ["a.py", 8, 19, undefined],
    ["a.py", 8, 30, 20],
    ["b.py", 1, 30, undefined],
  ])("in %s, the first changed line from %i to %i is %s", (path, first, last, line) => {
    const find = changedLineFinder({
      files: [
        {
          path: "a.py",
          lines: [
            [5, 7],
            [20, 20],
          ],
        },
      ],
    });
    expect(find(path, first, last)).toBe(line);
  });
});

describe("what a run reports", () => {
  const failure = {
    kind: "no-tests",
    message: "No tests.",
    details: ["a"],
    advice: "Write one.",
    log: "l",
  };

  test("a failure is an error that carries its cause, with no details unless given", () => {
    expect(new RunFailure(failure)).toMatchObject({
      name: "RunFailure",
      message: "No tests.",
      failure,
    });
    expect(new RunFailure({ ...failure, details: undefined }).failure.details).toEqual([]);
  });

  test("a stored failure of any kind can be read", () => {
    expect(
      breaches(failureSchema, failure, [
        oneOf(
          "kind",
          "bad-usage bad-config no-tests no-source red-baseline endless-test runner-missing code-never-loaded",
        ),
        oneOf(
          "kind",
          "checkout-failed install-failed registry-refused setup-failed sandbox-unavailable limit-reached plan-limit",
        ),
        oneOf(
          "kind",
          "no-model model-refused model-unavailable model-reply model-budget no-room-judged internal",
        ),
        optional("log"),
        ["advice", [], [ABSENT]],
      ]),
    ).toEqual([]);
  });

  test("an event is progress, a tally or a failure", () => {
    const progress = {
      type: "progress",
      phase: "faults",
      message: "m",
      faults: { done: 2, total: 3, caught: 1, missed: 1, secondsLeft: 0.5 },
    };
    const tally = { caught: 1, missed: 1, unreached: 0, skipped: 0, unexamined: 0, score: null };
    for (const event of [progress, { type: "finished", tally }, { type: "failed", failure }])
      expect(scoreEventSchema.parse(event)).toEqual(event);
    expect(
      breaches(scoreEventSchema, progress, [
        oneOf(
          "phase",
          "checkout install discover setup baseline faults questions tests repair draft check heal rooms",
        ),
        optional("faults"),
        nullable("faults.secondsLeft"),
        ["type", [], ["finished", "failed"]],
      ]),
    ).toEqual([]);
  });

  test("a run of the tests is read whole, within its limits", () => {
    const frame = { file: "a.py", line: 1 };
    const error = { name: "E", message: "m", expected: "1", actual: "2", frames: [frame] };
    const result = {
      file: "t.py",
      name: "t",
      status: "failed",
      error,
      titles: ["t"],
      isRetry: true,
      project: "p",
    };
    const run = {
      ending: "finished",
      passed: false,
      tests: [result],
      uncollected: [{ file: "u.py", error }],
      strayErrors: [error],
      output: "",
      ms: 1.5,
    };
    expect(testRunSchema.parse(run)).toEqual(run);
    expect(
      breaches(testRunSchema, run, [
        oneOf("ending", "finished deadline crashed"),
        oneOf("tests.0.status", "passed failed skipped"),
        longest("output", 10_000),
        longest("tests.0.name", 2000),
        most("tests", 20_000, { file: "", name: "", status: "passed" }),
        most("strayErrors", 200, error),
        most("uncollected", 200, run.uncollected[0]),
        most("tests.0.error.frames", 30, frame),
        most("tests.0.titles", 30, "t"),
        optional("tests.0.error.expected"),
        optional("tests.0.error.actual"),
      ]),
    ).toEqual([]);
  });
});
