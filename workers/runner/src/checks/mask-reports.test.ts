import { expect, test } from "vitest";
import { maskOf } from "../execute/mask-variables.ts";
import { maskHeal } from "./mask-reports.ts";

test("a variable in a test's name or on its page is not in a heal's report", () => {
  const said = "Hello, s3cr3t-value";
  const check = { gates: [{ missing: [said] }], findings: [{ message: said, test: said }] };
  const group = {
    summary: said,
    advice: said,
    evidence: [{ text: said }],
    tests: [{ titles: [said] }],
  };
  const report = {
    groups: [{ group, reasons: [said], attempts: [{ diff: "", problems: [said] }] }],
    gaps: [said],
    patch: { check },
  };
  const masked = JSON.stringify(maskHeal(report, maskOf(["s3cr3t-value"])));
  expect(JSON.parse(masked)).toEqual(
    JSON.parse(JSON.stringify(report).replaceAll("s3cr3t-value", "***")),
  );
});
