import { expect, test } from "vitest";
import { alteredValues } from "./altered-values.ts";

const BROKEN = { cause: "broken-test", summary: "The test's own code is broken." };
const RENAMED = { cause: "renamed-element", summary: "`Pay` is now called `Buy`." };
const altered = (before, after, group) =>
  alteredValues(new Map([["a", before]]), new Map([["a", after]]), group).map((text) =>
    text.replace(/^It |, which.*/g, ""),
  );

test.each([
  ["fe(50) == 0", "fee(60) == 0", ["takes out `50`", "puts in `60`"]],
  ["fe(50) == 0", "fee(50) - 1 == 0", ["puts in `-`", "puts in `1`"]],
  ["fe(-5)", "fee(5)", ["takes out `-`"]],
  ["fe(5, rush=True)", "fee(5, rush=False)", ["takes out `True`", "puts in `False`"]],
  ["fe(5)", "fee(5, 'EUR')", ["puts in `EUR`"]],
  ["fee(5)", 'import { fee } from "./fee.js";\n// The fee - as agreed.\nfee(5)', []],
  ["run(() => fe(5))", "run(async () => await fee(5))", []],
])("%j → %j alters %j", (before, after, values) => {
  expect(altered(before, after, BROKEN)).toEqual(values);
});

test("a locator may get other words, and no other number", () => {
  const before = 'getByRole("button", { name: "Pay" })';
  expect(altered(before, 'getByRole("button", { name: "Buy", exact: true })', RENAMED)).toEqual([]);
  expect(altered(before, 'getByRole("button").nth(1)', RENAMED)).toEqual(["puts in `1`"]);
});
