import { expect, test } from "vitest";
import { quote } from "./describe-edit.ts";
import { faultsIn } from "./fixtures/snippets.ts";

const descriptionsOf = async (path, text) =>
  (await faultsIn(path, text)).map((it) => it.description);

test.each([
  ["a == b", "`a == b` became `a != b`, so the check is reversed."],
  ["a && b", "`a && b` became `a || b`, so one side alone is enough."],
  ["a || b", "`a || b` became `a && b`, so both sides are needed."],
  ["a ?? b", "`a ?? b` became `a && b`, so the fallback replaces a value that is present."],
  ["a += b", "`a += b` became `a = b`, so the earlier value is lost."],
  ["a++", "`a++` became `a--`, so it counts the other way."],
  ["a?.b", "`a?.b` became `a.b`, so a missing value throws."],
  ["x = [1]", "`1` became `2`."],
  ["const a = 1", "`a = 1` became `a = 2`."],
  ["if (a) b", "`a` was made always true."],
  ["if (a) {}", "`a` was made always false."],
  ["if (a) return; else b", "`a` was made always false."],
  ["if (a) { b; throw c }", "The guard `a` was switched off."],
  ["for (;;) if (a) continue", "The guard `a` was switched off."],
  ["x = a ? b : c", "`a` was made always false."],
  ["if (a && b) c", "`b` no longer counts in its condition."],
  ["while (a) b", "The loop on `a` never runs or repeats."],
  ["for (;;) break", "`break` became `continue`, so the loop goes on."],
  ["for (;;) continue", "`continue` became `break`, so the loop stops early."],
  ["switch (a) { case b: }", "`case b` never matches."],
  ["a(b);", "`a(b)` was removed."],
  ["throw a;", "`throw a` was removed, so the error is never thrown."],
  ["f = () => (a)", "`undefined` is returned instead of `a`."],
  ["function f() { a }", "The body of `f` was emptied."],
  ["f(() => { a })", "The body of this function was emptied."],
  ["for (a of b) { c }", "The loop's body was emptied."],
  ["try { a } finally {}", "The `try` block was emptied."],
  ["try {} catch { a }", "The `catch` block was emptied."],
  ["try {} finally { a }", "The `finally` block was emptied."],
  ["/^a/", "`/^a/` became `/a/`, so anything may come before the match."],
  ["/a$/", "`/a$/` became `/a/`, so anything may come after the match."],
  ["/a+/", "`/a+/` became `/a/`, so that part must match exactly once."],
  ["/a\\d/", "`/a\\d/` became `/a\\D/`, so that part matches the opposite."],
  ["/a/i", "`/a/i` became `/a/`, so letter case matters."],
  ["/a/g", "`/a/g` became `/a/`, so only the first match counts."],
  ["x = a.filter((item) => item.isKept)", "`a.filter((item) => item.isKept)` became `a`."],
  [
    "x = everythingInTheBasket.filter((item) => item.isKept)",
    "`.filter((item) => item.isKept)` was dropped.",
  ],
  [
    "x = a - discountsForThisCustomerAndEveryOther.total.rounded",
    "`a - discountsForThisCusto…` became `a + discountsForThisCusto…`.",
  ],
])("in JavaScript, a fault in %j reads: %s", async (text, description) => {
  expect(await descriptionsOf("a.ts", text)).toContain(description);
});

test.each([
  ["a // b", "`a // b` became `a / b`, so the result is not rounded down."],
  ["a in b", "`a in b` became `a not in b`, so the check is reversed."],
  ["f(a=1)", "`a=1` became `a=2`."],
  ["f(a, 1)", "`1` became `2`."],
  ["f(a=b)", "The argument `a=b` was left out."],
  ["assert a", "The assertion `a` was switched off."],
  ["if a:\n b\n raise C", "The guard `a` was switched off."],
  ["if a: return", "The guard `a` was switched off."],
  ["if a: return\nelse: b", "`a` was made always false."],
  ["if a: b", "`a` was made always false."],
  ["for a in b: c", "The loop over `b` never runs."],
  ["match a:\n case [b]: c", "`case [b]` never matches."],
  ["raise A", "`raise A` was removed, so the error is never raised."],
  ["return (a)", "`None` is returned instead of `a`."],
  ["a.b = c", "`a.b` is set to `None` instead of `c`."],
])("in Python, a fault in %j reads: %s", async (text, description) => {
  expect(await descriptionsOf("a.py", text)).toContain(description);
});

test.each([
  [" a(\n\t`b`,\n  c) ", "a( 'b', c)"],
  ["a".repeat(48), "a".repeat(48)],
  ["a".repeat(49), `${"a".repeat(47)}…`],
  [`a${" ".repeat(200)}b`, "a…"],
  [`${"a".repeat(46)}🎂🎂`, `${"a".repeat(46)}\uFFFD…`],
])(
  "a quotation is one line of valid text, and says where it is clipped (%#)",
  (source, expected) => {
    expect(quote(source)).toBe(`\`${expected}\``);
  },
);
