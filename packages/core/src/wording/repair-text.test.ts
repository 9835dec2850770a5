import { describe, expect, test } from "vitest";
import { OUTCOME_TITLES, STAGE_TITLES, agentViews, proofLines } from "./repair-text.ts";

test("each outcome and each stage has a title of its own", () => {
  const titles = [...Object.values(OUTCOME_TITLES), ...Object.values(STAGE_TITLES)];
  expect(new Set(titles.filter(Boolean)).size).toBe(10 + 4);
});

describe("the proof", () => {
  const linesOf = (changes, criteria = 1) =>
    proofLines({
      criteria: Array(criteria).fill({}),
      proof: {
        holds: true,
        prompts: [{}],
        searchedFor: { criteria: 1, testNames: 2, comments: 0 },
        leaks: [],
        shownAsFailures: [],
        alreadyVisible: [],
        ...changes,
      },
    });

  test("says what was searched, and for what", () => {
    expect(linesOf({})).toEqual([
      "No criterion reached the coder. 1 prompt was searched, as sent, for 1 criterion, 2 test names and 0 comments.",
    ]);
  });

  test("claims no search where nothing was sent", () => {
    expect(linesOf({ prompts: [] })).toEqual(["The coder was sent nothing."]);
  });

  test("lists each leak, with calls counted from 1", () => {
    const leaks = [
      { exchange: 0, kind: "criterion", criterion: 2, text: "is free" },
      { exchange: 3, kind: "test-name", criterion: null, text: "free stay" },
      { exchange: null, kind: "comment", criterion: null, text: "at night" },
    ];
    const searchedFor = { criteria: 2, testNames: 1, comments: 1 };
    expect(linesOf({ holds: false, prompts: [{}, {}], searchedFor, leaks }, 2)).toEqual([
      "The coder was not kept blind. 2 prompts were searched, as sent, for 2 criteria, 1 test name and 1 comment.",
      'Call 1 held words of criterion 2: "is free".',
      `Call 4 held words of a test's name: "free stay".`,
      `A prompt that was never sent held words of a test's comment: "at night".`,
    ]);
  });

  test.each([
    [{ shownAsFailures: [2] }, 1, /^Criterion 2: a call and its outcome\./],
    [{ alreadyVisible: [1, 3] }, 1, /^Criteria 1, 3: already word for word/],
    [{ alreadyVisible: [1] }, 1, /^Criterion 1: already word for word/],
    [{}, 2, /^1 criterion is too short to search for/],
    [{}, 3, /^2 criteria are too short to search for/],
  ])("admits what it does not cover (%#)", (changes, criteria, line) => {
    expect(linesOf(changes, criteria).slice(1)).toEqual([expect.stringMatching(line)]);
  });
});

describe("the agents' views", () => {
  const brief = {
    description: "Prices stays.",
    requirements: ["In cents."],
    signatures: ["fee(m)"],
    exampleCalls: ["fee(5)"],
    path: "a.py",
    isFresh: false,
  };
  const rowsOf = (given) =>
    agentViews(given).map(({ title, tests, coder }) => [title, tests, coder]);

  test("share the brief, and keep the criteria from the coder and the code from the tests", () => {
    const criteria = [
      { number: 1, text: "Nights are free" },
      { number: 3, text: "fee(0) is 0", example: {} },
    ];
    expect(rowsOf({ brief, criteria })).toEqual([
      ["Description", ["Prices stays."], ["Prices stays."]],
      ["Requirements", ["In cents."], ["In cents."]],
      ["Interface", ["fee(m)"], ["fee(m)"]],
      ["Typical calls", ["fee(5)"], ["fee(5)"]],
      ["Criteria", ["1. Nights are free", "3. fee(0) is 0 (tested with no model)"], []],
      ["Tests", ["Those that it writes."], []],
      ["Code", [], ["a.py"]],
      ["Failures", [], [expect.stringContaining("Each failing call")]],
    ]);
  });

  test("of a report hold what each saw, each failure once, and no empty row", () => {
    const failure = "call: open()\n      wait()\n      fee(1)\nexpected: 0\nactual: 50";
    expect(
      rowsOf({
        brief: { description: "", requirements: [], signatures: [], path: "a.py", isFresh: true },
        criteria: [],
        tests: [
          { stage: "criteria", name: "test_night" },
          { stage: "unit", name: "test_inner" },
        ],
        exchanges: [
          { role: "tests", prompt: failure.replace("50", "7") },
          { role: "coder", prompt: `Write it. Last ${failure.replace("50", "8")}` },
          { role: "coder", prompt: `Fix it.\n${failure}\nat: a.py:1` },
          { role: "coder", prompt: failure },
        ],
      }),
    ).toEqual([
      ["Tests", ["test_night"], []],
      ["Code", [], ["Its own drafts of a.py"]],
      ["Failures", [], [failure]],
    ]);
  });
});
