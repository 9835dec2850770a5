import * as fc from "fast-check";
import { expect, test } from "vitest";
import { maskOf, maskReport, maskVerdicts } from "./mask-variables.ts";

const KEY = "sk_live_51Habc/DEF+ghi0123456789";

test.each([
  ["as it is", KEY, "***"],
  ["cut short by a runner", "'sk_live_51Ha...i0123456789'", "'***...***'"],
  ["in a URL", encodeURIComponent(KEY), "***"],
  ["in base64", btoa(KEY), "***"],
])("a value is hidden %s", (_, text, masked) => {
  expect(maskOf([KEY])(`got ${text} back`)).toBe(`got ${masked} back`);
});

test.each(["a:", "ab:", "api:"])("a value is hidden in base64 after %j", (user) => {
  expect(maskOf([KEY])(btoa(user + KEY)).length).toBeLessThanOrEqual("12345678***".length);
});

test("a verdict loses a value from its reason, and keeps its keys", () => {
  const line = (reason) => JSON.stringify({ id: "0123456789abcdef", reason });
  expect(maskVerdicts(line(`"${KEY}" raised`), maskOf([KEY]))).toBe(line('"***" raised'));
});

test("each line of a value is hidden, however the log indents it", () => {
  const mask = maskOf(["first-line-of-it\nsecond-line"]);
  expect(mask("E  first-line-of-it\nE  second-line")).toBe("E  ***E  ***");
});

test("a value of four characters is hidden, and a shorter one is left", () => {
  expect(maskOf(["1234", "on", "    "])("pin 1234 is on    it")).toBe("pin *** is on    it");
});

test("no value of four characters or more survives in any text", async () => {
  const value = fc.stringMatching(/^[!-)+-~]{4,40}$/);
  await fc.assert(
    fc.property(fc.array(value, { minLength: 1 }), fc.string(), (values, between) => {
      const masked = maskOf(values)(values.join(between));
      return values.every((each) => !masked.includes(each));
    }),
    { seed: 1 },
  );
});

test("a report loses values from what tests wrote, and keeps its source", () => {
  const report = maskReport(
    {
      files: { a: { source: KEY, mutants: [{ status: "Killed", statusReason: KEY }] } },
      testFiles: { t: { tests: [{ name: `test[${KEY}]` }] } },
      proctor: { flakyTests: [`t > ${KEY}`] },
    },
    maskOf([KEY]),
  );
  expect(JSON.stringify(report).split(KEY)).toHaveLength(2);
  expect(report.files.a.source).toBe(KEY);
});
