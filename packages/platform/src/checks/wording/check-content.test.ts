import * as fc from "fast-check";
import { marked } from "marked";
import { expect, test } from "vitest";
import { mutant, reportOf } from "../../testing/reports.ts";
import { checkContent, commentContent } from "./check-content.ts";

function standing(report, more = {}) {
  const files = Object.entries(report.files);
  const findings = files.flatMap(([path, { mutants }]) =>
    mutants.map(({ id }) => ({ id, faultId: id, path, state: "new", severity: "low" })),
  );
  return {
    run: {
      origin: "pull_request",
      status: "succeeded",
      commitSha: "a".repeat(40),
      repositoryId: "r",
    },
    url: "https://proctor.example/runs/1",
    change: {
      ancestors: [],
      blocks: false,
      files: files.map(([path]) => ({ path, lines: [[1, 999]] })),
    },
    result: { report, findings },
    ...more,
  };
}

const PIECES = [
  "`",
  "``",
  "```",
  "\n",
  "\r",
  "\n\n",
  " ",
  "    ",
  "a",
  ".",
  "\\",
  "](",
  ")",
  "|",
  "\0",
];
const TRAPS = [
  "@trap",
  "#1trap",
  "<trap>",
  "[a](http://trap)",
  "www.trap.com",
  "**trap**",
  "# trap",
];
const awkward = fc
  .array(fc.constantFrom(...PIECES, ...TRAPS), { maxLength: 8 })
  .map((pieces) => pieces.join(""));

/** What a reader is shown outside code, as HTML. */
const outsideCode = (markdown) => marked.parse(markdown).replace(/<code[^>]*>[^<]*<\/code>/g, "");

const commentOf = (each) => commentContent(each, checkContent(each));

test("whatever a repository calls its files, code and tests, none of it leaves a code span", async () => {
  const texts = fc.array(awkward, { minLength: 8, maxLength: 8 });
  await fc.assert(
    fc.property(texts, ([path, enclosing, description, replacement, source, id, tests, reason]) => {
      const more = { enclosing, description, replacement, coveredBy: ["t"] };
      const report = reportOf(
        { [`a${path}`]: [mutant(`1${id}`.replaceAll("trap", "x"), "Survived", more)] },
        { skippedFiles: [{ path, reason }], flakyTests: [tests] },
      );
      report.files[`a${path}`].source = source;
      report.testFiles = { [`t${tests}`]: { tests: [{ id: "t", name: tests }] } };
      expect(outsideCode(commentOf(standing(report)).body)).not.toMatch(/trap|@/);

      const failure = { kind: "internal", message: reason, details: [source], advice: tests };
      const failed = standing(report, { result: null });
      Object.assign(failed.run, { status: "failed", failure });
      expect(outsideCode(commentOf(failed).body)).not.toMatch(/trap|@/);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a great many long faults stay within GitHub's limits, and the rest are linked", () => {
  const long = "🎉".repeat(5000);
  const more = { enclosing: long, description: long, replacement: `${long}\n`.repeat(50) };
  const files = Array.from({ length: 80 }, (_, index) => [
    `${index}.py`,
    [mutant(`f${index}`, "Survived", more)],
  ]);
  const report = reportOf(Object.fromEntries(files), { flakyTests: [long, long, long] });
  const { summary, annotations } = checkContent(standing(report));
  expect(Buffer.byteLength(summary)).toBeLessThan(60_000);
  expect(summary.isWellFormed()).toBe(true);
  expect(summary).toMatch(/\[See 7\d more questions in Proctor\]/);
  expect(annotations).toHaveLength(50);
  expect(Buffer.byteLength(annotations[0].message)).toBeLessThan(64_000);
});

test("the most severe question comes first, and one off the changed lines gets no annotation", () => {
  const given = standing(
    reportOf({ "a.py": [mutant("mild", "Survived")], "b.py": [mutant("grave", "NoCoverage")] }),
  );
  given.result.findings[1].severity = "high";
  given.change.files.pop();
  const { summary, annotations } = checkContent(given);
  expect(summary).toMatch(/Which test should run this code\?[^]*Fault grave[^]*Fault mild/);
  expect(annotations.map(({ path }) => path)).toEqual(["a.py"]);
});
