import { expect, test } from "vitest";
import {
  ABSENT,
  breaches,
  longest,
  most,
  nullable,
  oneOf,
  optional,
  wholeFrom,
} from "../fixtures/schemas.ts";
import { pageEvidenceSchema } from "./analysis-page.ts";
import { analysisSchema } from "./analysis.ts";
import { checkReportSchema, worstVerdict } from "./check-report.ts";

test.each([
  [[], "passed"],
  [["passed"], "passed"],
  [["passed", "incomplete"], "incomplete"],
  [["incomplete", "failed", "passed"], "failed"],
])("the worst of %j is %s", (verdicts, worst) => expect(worstVerdict(verdicts)).toBe(worst));

test("a check's report is read whole, within its limits", () => {
  const finding = {
    id: "a",
    gate: "policy",
    rule: "r",
    file: "a.ts",
    line: 1,
    test: "t",
    message: "m",
    before: "1",
    after: "2",
    advice: "a",
    blocking: true,
  };
  const report = {
    verdict: "failed",
    base: "abc",
    gates: [{ name: "scope", verdict: "passed", summary: "s", missing: ["m"] }],
    findings: [finding],
    omitted: 0,
  };
  expect(checkReportSchema.parse(report)).toEqual(report);
  expect(
    breaches(checkReportSchema, report, [
      oneOf("verdict", "passed failed incomplete"),
      oneOf("gates.0.name", "scope policy ownership validation strength"),
      longest("base", 64),
      longest("findings.0.id", 64),
      longest("findings.0.rule", 100),
      longest("findings.0.message", 2000),
      most("findings", 1000, finding),
      most("gates.0.missing", 100, "m"),
      wholeFrom("findings.0.line", 1),
      wholeFrom("omitted", 0),
      ...["test", "before", "after"].map((key) => optional(`findings.0.${key}`)),
    ]),
  ).toEqual([]);
});

test("an analysis is read whole, within its limits", () => {
  const identity = { file: "a.ts", titles: ["adds"], project: "firefox" };
  const failed = {
    ...identity,
    line: 1,
    through: ["b.ts"],
    message: "m",
    expected: "1",
    actual: "2",
  };
  const evidence = { source: "error", text: "t" };
  const group = {
    id: "a",
    cause: "c",
    summary: "s",
    owner: "test",
    strength: "weak",
    evidence: [evidence],
    advice: "a",
    tests: [failed],
  };
  const flaky = { ...failed, passes: 1, failures: 1, summary: "s" };
  const analysis = {
    format: 1,
    createdAt: "2026-01-01T00:00:00Z",
    commit: "a".repeat(40),
    isDirty: false,
    origin: { kind: "run", names: ["npm test"] },
    tests: [{ ...identity, outcome: "failed" }],
    groups: [group],
    flaky: [flaky],
    gaps: ["g"],
    model: "m",
  };
  const half = { ...group, tests: Array(1000).fill(failed) };
  expect(analysisSchema.parse(analysis)).toEqual(analysis);
  expect(
    breaches(analysisSchema, analysis, [
      ["format", [1], [2]],
      ["createdAt", [], ["today"]],
      ["commit", [null, "0".repeat(64)], [ABSENT, "a".repeat(39), "a".repeat(65), "g".repeat(40)]],
      ["groups", [[half, half]], [[half, half, group]]],
      nullable("commit"),
      oneOf("origin.kind", "reports run"),
      oneOf("tests.0.outcome", "passed failed flaky skipped"),
      oneOf("groups.0.owner", "test application environment unknown"),
      oneOf("groups.0.strength", "strong moderate weak"),
      oneOf("groups.0.evidence.0.source", "error reruns page code model"),
      longest("groups.0.id", 64),
      longest("groups.0.cause", 100),
      longest("groups.0.summary", 2000),
      most("groups", 500, group),
      most("groups.0.evidence", 12, evidence),
      most("flaky", 2000, flaky),
      most("gaps", 50, "g"),
      most("tests.0.titles", 20, "t"),
      most("flaky.0.through", 50, "b.ts"),
      ...["line", "passes", "failures"].map((key) => wholeFrom(`flaky.0.${key}`, 1)),
      ...["project", "line", "through", "expected", "actual"].map((key) =>
        optional(`flaky.0.${key}`),
      ),
      optional("model"),
    ]),
  ).toEqual([]);
});

test("what a browser recorded is read whole, within its limits", () => {
  const element = { tag: "a", attributes: { id: "pay" }, text: "Pay" };
  const page = {
    isTraced: true,
    url: "/",
    snapshot: "- link",
    exceptions: ["e"],
    consoleErrors: ["c"],
    usedLocators: ["l"],
    elements: [element],
    requests: [
      { method: "GET", url: "/", status: 0, failure: "reset", isDocument: true, isMocked: false },
    ],
  };
  expect(pageEvidenceSchema.parse(page)).toEqual(page);
  expect(
    breaches(pageEvidenceSchema, page, [
      longest("url", 500),
      longest("snapshot", 30_000),
      most("exceptions", 20, "e"),
      most("usedLocators", 100, "l"),
      most("elements", 300, element),
      ...["url", "snapshot", "requests.0.failure"].map(optional),
    ]),
  ).toEqual([]);
});
