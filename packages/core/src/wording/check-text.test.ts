import { expect, test } from "vitest";
import { type CheckFinding, type CheckReport, gateName } from "../check/check-report.ts";
import { CHECK_VERDICT_TITLES, checkHeadline, checkMarkdown } from "./check-text.ts";
import { codeBlock, codeSpan, prose } from "./markdown.ts";

const loosened: CheckFinding = {
  id: "a",
  gate: "policy",
  rule: "assertion-loosened",
  file: "cart.test.ts",
  line: 7,
  test: "adds up",
  message: "`toBe` became `toBeTruthy`.",
  before: "expect(total).toBe(3)",
  after: "expect(total).toBeTruthy()",
  advice: "Keep the exact value.",
  blocking: true,
};
const changed = {
  ...loosened,
  rule: "behaviour-changed",
  blocking: false,
  before: "3",
  after: "4",
};

function failing(findings: CheckFinding[]): CheckReport {
  const gates: CheckReport["gates"] = [
    { name: "policy", verdict: "failed", summary: "2 tests in 1 file", missing: [] },
    { name: "strength", verdict: "incomplete", summary: "", missing: ["Time ran out."] },
  ];
  return { verdict: "failed", base: "abc", gates, findings, omitted: 0 };
}

test("a report gives its gates, then behaviour changes, then what blocks", () => {
  const text = checkMarkdown(failing([loosened, changed]));
  expect(text).toContain(
    "Failed policy, with 1 blocking finding. Behaviour changed in 1 test.\n\n" +
      "- **Policy**: failed; 2 tests in 1 file\n- **Strength**: incomplete\n  - Time ran out.\n\n" +
      "### Behaviour changed",
  );
  expect(text.split("### Blocking\n\n")[1]).toBe(
    "#### `cart.test.ts:7` › `adds up`\n\n`toBe` became `toBeTruthy`. (`assertion-loosened`)\n\n" +
      "```diff\n- expect(total).toBe(3)\n+ expect(total).toBeTruthy()\n```\n\n" +
      "Keep the exact value.\n",
  );
});

test("a repository's text cannot link, mention, or begin a line", () => {
  const words = "@team [x](y) <img>\n```\r/merge";
  const finding = { ...loosened, file: words, test: words, message: words, after: words };
  const text = checkMarkdown(failing([{ ...finding, advice: words }]));
  expect(text).not.toMatch(/^\/merge/m);
  expect(text.replace(/(`+)[^]*?(?<!`)\1(?!`)/g, "")).not.toMatch(/[@[<]/);
  expect(checkHeadline(failing([finding]))).toBe("Failed policy, with 1 blocking finding.");
});

test("notes give way to what blocks, and the whole stays within its bytes", () => {
  const wide = "語".repeat(2_000);
  const report = failing(
    [...Array<CheckFinding>(50).fill(changed), loosened].map((it) => ({ ...it, after: wide })),
  );
  report.gates = gateName.options.map((name) => ({
    name,
    verdict: "failed",
    summary: wide,
    missing: Array<string>(100).fill(wide),
  }));
  const text = checkMarkdown(report, { most: 30_000 });
  expect(new TextEncoder().encode(text).length).toBeLessThanOrEqual(30_000);
  expect(text).toContain("### Blocking");
  expect(text).toMatch(/\n49 more findings did not fit here\.\n$/);
});

const gate = (name, verdict, changes = {}) => ({
  name,
  verdict,
  summary: "",
  missing: [],
  ...changes,
});

test.each([
  ["passed", ["passed", "passed", "passed"], "Passed scope, ownership and validation."],
  [
    "incomplete",
    ["passed", "incomplete", "incomplete"],
    "Incomplete: ownership and validation could not finish.",
  ],
])("a check that is %s names the gates that are", (verdict, verdicts, headline) => {
  const gates = ["scope", "ownership", "validation"].map((name, at) => gate(name, verdicts[at]));
  const report = { ...failing([]), verdict, gates };
  expect(checkMarkdown(report)).toBe(
    `${headline}\n\n- **Scope**: ${verdicts[0]}\n- **Ownership**: ${verdicts[1]}\n- **Validation**: ${verdicts[2]}\n`,
  );
  expect(CHECK_VERDICT_TITLES).toEqual({
    passed: "Passed",
    failed: "Failed",
    incomplete: "Incomplete",
  });
});

test.each([
  [
    ["a", "b", "c"],
    ["a", "b", "c"],
  ],
  [
    ["a", "b", "c", "d", "e"],
    ["a", "b", "c", "and 2 more"],
  ],
  [
    ["a".repeat(250), "b".repeat(251)],
    ["a".repeat(250), `\`${"b".repeat(249)}…\``],
  ],
])("a gate lists three things that it lacked, cut short (%#)", (missing, shown) => {
  const text = checkMarkdown({ ...failing([]), gates: [gate("scope", "failed", { missing })] });
  expect(text.match(/(?<=^ {2}- ).*/gm)).toEqual(shown);
});

test("each finding is in one section, and a behaviour change says when it blocks", () => {
  const note = {
    ...loosened,
    blocking: false,
    test: undefined,
    before: undefined,
    after: undefined,
  };
  const report = {
    ...failing([note, changed, { ...changed, blocking: true }, loosened]),
    omitted: 1,
  };
  const text = checkMarkdown(report, {
    footnote: (finding) => (finding === note ? "[More](/a)" : undefined),
  });
  expect(text.match(/^### .*|\(`.*\)$/gm)).toEqual([
    "### Behaviour changed",
    "(`behaviour-changed`, blocking)",
    "(`behaviour-changed`)",
    "### Blocking",
    "(`assertion-loosened`)",
    "### Notes",
    "(`assertion-loosened`)",
  ]);
  expect(text.split("### Notes\n\n")[1]).toBe(
    "#### `cart.test.ts:7`\n\n`toBe` became `toBeTruthy`. (`assertion-loosened`)\n\nKeep the exact value.\n\n[More](/a)\n\n1 more finding did not fit here.\n",
  );
});

test("a diff shows twelve lines of each side", () => {
  const finding = { ...loosened, before: `${"a\r\n".repeat(11)}a`, after: `${"b\r".repeat(12)}b` };
  expect(checkMarkdown(failing([finding]))).toContain(
    `diff\n${"- a\n".repeat(12)}${"+ b\n".repeat(12)}+ …\n\`\`\``,
  );
});

test.each([
  [" It adds up, to 3; that's all. ", "It adds up, to 3; that's all."],
  ["Use `a  b` or `<c>`.", "Use `a b` or `<c>`."],
  ["See example.com", "`See example.com`"],
  [" 1. First", "` 1. First`"],
  ["1. First", "`1. First`"],
  ["An odd ` mark", "`` An odd ` mark ``"],
  ["Two `` marks", "``` Two `` marks ```"],
])("the sentence %j is written %j", (sentence, markdown) => expect(prose(sentence)).toBe(markdown));

test("code cannot close its own fence, and empty code is still a span", () => {
  expect(codeBlock("md", "`a`\n````")).toBe("`````md\n`a`\n````\n`````");
  expect(codeSpan("")).toBe("`  `");
});

test("a behaviour change is the last note to give way", () => {
  const notes = Array(300)
    .fill(loosened)
    .map((it) => ({ ...it, blocking: false }));
  for (const most of [20_000, 20_050, 20_100, 20_150]) {
    const text = checkMarkdown(failing([...notes, changed]), { most });
    expect(text).toContain("### Behaviour changed");
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(most);
  }
});
