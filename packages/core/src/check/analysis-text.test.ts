import { expect, test } from "vitest";
import { analysisHeadline, analysisMarkdown, testLabel } from "./analysis-text.ts";
import { HEAL_OUTCOME_TITLES, healHeadline } from "./heal-report.ts";

const FAILED = { file: "a.ts", line: 3, titles: ["adds"], message: "" };
const GROUP = {
  owner: "test",
  strength: "weak",
  summary: "It moved.",
  evidence: [],
  advice: "Follow it.",
  tests: [FAILED],
};
const analysis = (outcomes, changes = {}) => ({
  tests: outcomes.split(" ").map((outcome) => ({ outcome })),
  groups: [],
  flaky: [],
  gaps: [],
  ...changes,
});
const markdownOf = (group) =>
  analysisMarkdown(analysis("failed", { groups: [{ ...GROUP, ...group }] }));

test.each([
  [
    { file: "cart.spec.ts", line: 12, titles: ["cart", "adds up"], project: "firefox" },
    "cart.spec.ts:12 › cart › adds up [firefox]",
  ],
  [{ file: "cart.spec.ts", titles: [] }, "cart.spec.ts"],
  [{ file: "", titles: ["adds up"] }, "adds up"],
  [{ file: "", titles: [] }, "outside any test"],
])("%j is labelled %j", (identity, label) => expect(testLabel(identity)).toBe(label));

test.each([
  ["passed passed skipped", {}, "None of 2 tests failed."],
  ["passed flaky", {}, "None of 2 tests failed every time. 1 test is flaky."],
  [
    "failed flaky flaky",
    { groups: [GROUP] },
    "1 of 3 tests failed, from 1 cause. 2 tests are flaky.",
  ],
  [
    "passed",
    { groups: [GROUP, GROUP], gaps: ["a"] },
    "1 test ran, with errors outside them from 2 causes. Not everything could be examined.",
  ],
])("the headline of %j counts the tests that ran", (outcomes, changes, headline) => {
  expect(analysisHeadline(analysis(outcomes, changes))).toBe(headline);
});

test("an analysis gives each cause with its evidence, then what is flaky, then its gaps", () => {
  const tests = [
    { ...FAILED, message: "Not 3", expected: "3", actual: "4" },
    { ...FAILED, expected: "3" },
    { ...FAILED, actual: "4" },
  ];
  const groups = [
    {
      ...GROUP,
      owner: "application",
      strength: "strong",
      tests,
      evidence: [{ text: "@all saw it" }],
    },
    GROUP,
  ];
  const flaky = [{ ...FAILED, failures: 1, passes: 2 }];
  expect(
    analysisMarkdown(analysis("failed", { groups, flaky, gaps: ["No <trace>"] })).split("\n\n"),
  ).toEqual([
    "1 of 1 test failed, from 2 causes. Not everything could be examined.",
    "### The application's fault (strong evidence)",
    "It moved.",
    "- `a.ts:3 › adds` expected `3`, got `4`\n- `a.ts:3 › adds`\n- `a.ts:3 › adds`",
    "```text\nNot 3\n```",
    "Evidence:",
    "- `@all saw it`",
    "Follow it.",
    "### The test's fault (weak evidence)",
    "It moved.",
    "- `a.ts:3 › adds`",
    "Follow it.",
    "### Flaky",
    "- `a.ts:3 › adds`: failed 1 of 3 times",
    "### Not examined",
    "- `No <trace>`\n",
  ]);
});

test("an analysis with nothing to report is its headline", () => {
  expect(analysisMarkdown(analysis("passed"))).toBe("None of 1 test failed.\n");
});

test.each([
  ["environment", "The environment's fault"],
  ["unknown", "Owner unknown"],
])("a cause of owner %s is headed so, even with no test", (owner, title) => {
  expect(markdownOf({ owner, tests: [] })).toContain(`### ${title} (`);
});

test.each([
  [10, []],
  [12, ["- and 2 more"]],
])("of %i tests, ten are listed", (size, more) => {
  expect(markdownOf({ tests: Array(size).fill(FAILED) }).match(/^- .*/gm)).toEqual([
    ...Array(10).fill("- `a.ts:3 › adds`"),
    ...more,
  ]);
});

test("a message is quoted to 600 characters, and a value to 200", () => {
  const long = "z".repeat(700);
  const text = markdownOf({ tests: [{ ...FAILED, message: long, expected: long, actual: long }] });
  expect(text.match(/z+/g).map(({ length }) => length)).toEqual([200, 200, 600]);
});

test("whole sections give way to a limit, and are counted", () => {
  const groups = Array(5).fill({ ...GROUP, summary: "a".repeat(900) });
  const text = analysisMarkdown(analysis("failed", { groups }), 3000);
  expect(text.match(/^###/gm)).toHaveLength(2);
  expect(text).toMatch(/Follow it\.\n\n3 more sections did not fit here\.\n$/);
});

test.each([
  [{}, [], "No test failed, so there is nothing to heal."],
  [{ healed: 1 }, [], "Healed 1 test, with a patch that passes every gate."],
  [
    { "not-healed": 1, left: 1 },
    [],
    "1 test could not be healed. Left 1 failure alone, as not plainly a test's own fault.",
  ],
  [{ "not-healed": 2 }, ["a"], "2 tests could not be healed. Not everything could be examined."],
])("the headline of the healing %j counts tests, not causes", (sizes, gaps, headline) => {
  const groups = Object.entries(sizes).map(([outcome, size]) => ({
    outcome,
    group: { tests: Array(size).fill(FAILED) },
  }));
  expect(healHeadline({ groups, gaps })).toBe(headline);
});

test("each outcome of healing has a title of its own", () => {
  expect(new Set(Object.values(HEAL_OUTCOME_TITLES).filter(Boolean)).size).toBe(3);
});
