import { CHECK_LIMITS, checkReportSchema } from "@proctor/core";
import { expect, test } from "vitest";
import { buildReport } from "./build-report.ts";

const found = (more) => ({
  rule: "test-skipped",
  file: "a.py",
  line: 3,
  message: "Skipped.",
  advice: "Run it.",
  blocking: true,
  ...more,
});
const outcome = (all, missing = []) => ({ summary: "", found: all.map(found), missing });
const policy = (...all) => buildReport("0".repeat(40), { policy: outcome(all) });

test.each([
  [outcome([{ blocking: false }]), "passed"],
  [outcome([], ["Unread."]), "incomplete"],
  [outcome([{ blocking: false }, {}], ["Unread."]), "failed"],
])("the verdict is the worst gate's: %j", (given, verdict) => {
  expect(buildReport("", { strength: given, scope: outcome([]) })).toMatchObject({
    verdict,
    gates: [
      { name: "scope", verdict: "passed" },
      { name: "strength", verdict },
    ],
  });
});

test("changed behaviour is listed first, then what blocks, by file and line", () => {
  const { findings } = policy(
    { file: "a.py", line: 1, blocking: false },
    { file: "b.py", line: 1 },
    { file: "a.py", line: 10 },
    { file: "z.py", line: 0, blocking: false, rule: "behaviour-changed" },
    { file: "a.py", line: 9 },
    { file: "c.py", line: 1 },
  );
  expect(findings.map(({ file, line }) => `${file}:${line}`).join(" ")).toBe(
    "z.py:1 a.py:9 a.py:10 b.py:1 c.py:1 a.py:1",
  );
});

test("a finding keeps its id through moves and layout, and through nothing else", () => {
  const idOf = (more) => policy({ before: "f(1)", after: "f(2)", ...more }).findings[0].id;
  for (const same of [{ line: 9 }, { message: "Other." }, { after: "f( 2 )" }])
    expect(idOf(same)).toBe(idOf({}));
  const others = [{}, { rule: "x" }, { file: "x" }, { test: "x" }, { before: "x" }, { after: "x" }];
  expect(new Set([...others, { digest: "x" }].map(idOf)).size).toBe(7);
  expect(new Set(policy({}, {}, {}).findings.map(({ id }) => id)).size).toBe(3);
});

test("a report is cut to its limits, and notes go before what blocks", () => {
  const long = "x".repeat(CHECK_LIMITS.text + 1);
  const texts = { file: long, test: long, message: long, before: long, after: long, advice: long };
  const notes = Array(CHECK_LIMITS.findings + 1).fill({ blocking: false });
  const missing = Array(CHECK_LIMITS.missing + 1).fill(long);
  const report = buildReport("0".repeat(40), {
    policy: { ...outcome([...notes, texts], missing), summary: long.slice(1) },
  });
  expect(checkReportSchema.parse(report).omitted).toBe(2);
  expect(report.findings[0].message).toBe(`${long.slice(2)}…`);
  expect(report.gates[0].summary).toBe(long.slice(1));
});
