import { describe, expect, test } from "vitest";
import { fault, faults, reportOf } from "../fixtures/reports.ts";
import { outOfScope } from "../score/scope.ts";
import { faultQuestion } from "./fault-question.ts";
import { editPreview, groupNote, recheckCommand } from "./fault-text.ts";
import { UNASKED_TEXT } from "./question-text.ts";
import { CAVEAT, count, runNotes, scoreSentence } from "./run-text.ts";

describe("a run", () => {
  test.each([
    [0, "0 tests"],
    [1, "1 test"],
    [999, "999 tests"],
    [1000, "1,000 tests"],
    [1234567, "1,234,567 tests"],
  ])("counts %i as %s", (number, text) => expect(count(number, "test")).toBe(text));

  test.each([
    [faults(1, "Killed"), {}, "Your tests caught 1 of 1 fault."],
    [
      [...faults(3, "Killed"), fault("Survived")],
      {},
      "Your tests caught 3 of 4 faults. They missed 1.",
    ],
    [
      [fault("Survived"), fault("NoCoverage")],
      {},
      "Your tests caught 0 of 2 faults. They missed 2, 1 of them in code that no test runs.",
    ],
    [
      [...faults(80, "Killed"), ...faults(20, "Survived")],
      { unsampled: 900 },
      "Your tests caught 80 of 100 faults. They missed 20. That is a sample: all 1,000 faults would score 71% to 87% (95% confidence).",
    ],
    [
      [...faults(1000, "Killed"), ...faults(1200, "NoCoverage")],
      {},
      "Your tests caught 1,000 of 2,200 faults. They missed 1,200, 1,200 of them in code that no test runs.",
    ],
    [[], {}, "No fault is in scope."],
    [
      [fault("Ignored"), ...faults(1, "Pending", outOfScope.change)],
      { skippedFiles: [{ reason: "Generated" }] },
      "No fault is in scope.",
    ],
    [[fault("Ignored"), fault("Pending")], {}, "No fault in scope could be judged."],
    [[], { unsampled: 1 }, "No fault in scope could be judged."],
    [[], { skippedFiles: [{ gap: true }, {}] }, "No fault in scope could be judged."],
  ])("says what its score rests on (%#)", (mutants, details, sentence) => {
    expect(scoreSentence(reportOf(mutants, details))).toBe(sentence);
  });

  test("does not claim that the code is right", () => {
    expect(CAVEAT).toContain("not that the code is right");
  });

  test("has no note on faults that were judged, or that nobody asked about", () => {
    const aside = ["Outside the change", "Not the fault asked for", "In another shard"].flatMap(
      (reason) => faults(1, "Pending", reason),
    );
    expect(runNotes(reportOf([fault("Killed"), fault("Survived"), ...aside]))).toEqual([]);
  });

  test.each([
    [100, "Survived", { static: true, mutatorName: "StringLiteral" }, true],
    [100, "Survived", { static: true, mutatorName: "NumberLiteral" }, true],
    [99, "Survived", { static: true, mutatorName: "StringLiteral" }, false],
    [100, "Killed", { static: true, mutatorName: "StringLiteral" }, false],
    [100, "Survived", { static: false, mutatorName: "StringLiteral" }, false],
    [100, "Survived", { static: true, mutatorName: "Regex" }, false],
  ])("names a table only by its many missed constants: %i %s %o", (size, status, kind, isTable) => {
    const mutants = faults(size, status).map((mutant) => ({ ...mutant, ...kind }));
    expect(runNotes(reportOf(mutants))).toEqual(
      isTable
        ? [expect.stringMatching(/^Missed in tables of constants: 100 in \S+\. To leave/)]
        : [],
    );
  });

  test("notes what it reused, skipped and left out, the commonest reason first", () => {
    const mutants = [
      fault("Ignored"),
      ...faults(2, "Ignored", "Logging"),
      ...faults(1, "Pending", "No time"),
    ];
    const details = {
      reused: 1,
      recalledTests: 2,
      skippedFiles: [{ reason: "Generated" }],
      flakyTests: ["t.py >\n  one"],
    };
    expect(runNotes(reportOf(mutants, details))).toEqual([
      "Reused: 1 verdict from earlier runs.",
      "Taken as passing: 2 tests that no change since their last run affects.",
      "Skipped: 3 faults (Logging: 2; Other: 1).",
      "Not examined: 1 fault (No time: 1).",
      "Left out: 1 file (Generated: 1).",
      "Flaky, so they decided nothing: t.py > one.",
    ]);
  });

  test.each([
    [["a", "b", "c", "d", "e"], "a; b; c; d; e"],
    [["a", "b", "c", "d", "e", "f", "g"], "a; b; c; d; e; and 2 more"],
    [["a".repeat(201)], "a".repeat(200)],
    [[`${"a".repeat(199)}🎂`], `${"a".repeat(199)}\ufffd`],
  ])("lists five items, of 200 characters at most (%#)", (flakyTests, listed) => {
    expect(runNotes(reportOf([], { flakyTests }))).toEqual([
      `Flaky, so they decided nothing: ${listed}.`,
    ]);
  });
});

describe("a missed fault", () => {
  const [a, b] = [(length) => "a".repeat(length), (length) => "b".repeat(length)];

  test.each([
    [
      "its own line, without indentation",
      "    if x ",
      "<",
      " 2:  ",
      "<=",
      "if x < 2:",
      "if x <= 2:",
    ],
    ["an edit of several lines as one", "f(", "1,\n    2", ")", "", "f(1, 2)", "f()"],
    ["a line of 100 characters whole", a(99), "<", "", ">", `${a(99)}<`, `${a(99)}>`],
    [
      "the end of what leads up to it",
      `  ${a(200)}`,
      "<",
      b(8),
      "<=",
      `…${a(89)}<${b(8)}`,
      `…${a(89)}<=${b(8)}`,
    ],
    [
      "less of the lead for a longer original",
      a(200),
      b(10),
      "",
      "0",
      `…${a(89)}${b(10)}`,
      `…${a(89)}0`,
    ],
    [
      "half a line on each side, in a long one",
      a(200),
      "<",
      b(200),
      ">",
      `…${a(49)}<${b(48)}…`,
      `…${a(49)}>${b(48)}…`,
    ],
  ])("shows %s", (_, left, original, right, replacement, before, after) => {
    const rows = `${left}${original}`.split("\n");
    const location = {
      start: { line: 2, column: left.length + 1 },
      end: { line: rows.length + 1, column: rows.at(-1).length + 1 },
    };
    const preview = editPreview(`above\n${left}${original}${right}\r\nbelow`);
    expect(preview({ location, replacement })).toEqual({ before, after });
  });

  test.each([
    [fault("Survived"), 1, 3, "No test noticed."],
    [
      fault("Survived", { coveredBy: ["0"] }),
      2,
      5,
      "1 test ran it and passed. 1 more fault like it.",
    ],
    [fault("NoCoverage"), 1, 3, "No test runs this."],
    [fault("NoCoverage"), 3, 5, "No test runs lines 3 to 5. 2 more faults like it."],
  ])("says which tests ran it, and how many are like it (%#)", (lead, size, lastLine, note) => {
    const unreached = lead.status === "NoCoverage";
    expect(
      groupNote({ lead, mutants: faults(size, lead.status), unreached, firstLine: 3, lastLine }),
    ).toBe(note);
  });

  test("has a command in which its id can do no harm", () => {
    expect(recheckCommand("ab12; $(x)")).toBe("proctor score --only ab12x");
  });

  test.each([
    ["ArgumentRemoval ArgumentValue", "this argument"],
    [
      "ArithmeticOperator AssignmentOperator BitwiseOperator UnaryOperator UpdateOperator",
      "this value come to",
    ],
    ["ArrowFunction ReturnValue", "be returned"],
    ["RaiseStatement ThrowStatement", "be refused"],
    ["BlockStatement", "after this block"],
    ["CallExpression", "after this call"],
    ["ConditionalExpression", "this condition"],
    ["LogicalOperator", "only one side"],
    ["LoopControl", "items after this one"],
    ["MethodExpression", "this step"],
    ["OptionalChaining", "is missing"],
    ["Regex", "this pattern"],
    ["StringLiteral constructor", "this exact value"],
  ])("of %s asks about %j", (operators, words) => {
    for (const mutatorName of operators.split(" "))
      expect(faultQuestion(fault("Survived", { mutatorName, replacement: "<" }))).toContain(words);
  });

  test.each([
    ["Survived", "<", "this boundary"],
    ["Survived", " >= ", "this boundary"],
    ["Survived", "!=", "each side"],
    ["Survived", "<>", "each side"],
    ["NoCoverage", "<", "Which test should run"],
  ])("that is %s with the comparison %j asks about %j", (status, replacement, words) => {
    expect(
      faultQuestion(fault(status, { mutatorName: "EqualityOperator", replacement })),
    ).toContain(words);
  });

  test.each([
    ["no-call-reaches-it", "No call"],
    ["no-difference-found", "No input"],
    ["unstable", "not the same each time"],
    ["out-of-time", "out of time"],
    ["runner-not-supported", "pytest, Vitest or Jest"],
  ])("left unasked as %s says why", (reason, words) =>
    expect(UNASKED_TEXT[reason]).toContain(words),
  );
});
