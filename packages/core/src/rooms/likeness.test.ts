import { expect, test } from "vitest";
import { likeness } from "./likeness.ts";
import { freshFindingId, markOf, scenarioNow } from "./room-history.ts";

/** `same` lists what the two have in common besides their marks. */
function likenessOf(one, other, same) {
  const has = (word) => same.split(" ").includes(word);
  const mustKey = has("no-must") ? null : "a";
  const marksOf = (text) => text.split(" ").filter(Boolean);
  return likeness(
    { kind: "docs", mustKey, marks: marksOf(one) },
    {
      kind: has("kind") ? "docs" : "product",
      mustKey: has("must") || has("no-must") ? mustKey : "b",
      marks: marksOf(other),
    },
    { isSameScenario: has("scenario"), isHinted: has("hint") },
  );
}

test.each([
  ["line:a", "line:a", "kind"],
  ["line:a", "line:a", "scenario"],
  ["file:a", "file:a", "hint"],
  ["", "", "hint scenario"],
  ["file:a", "file:b", "scenario must kind"],
  ["section:a", "section:a", "scenario must"],
  ["done:a", "done:a", "scenario must"],
  ["shown:a", "shown:a file:b", "scenario kind"],
  ["shown:a done:a", "shown:b done:a", "scenario kind"],
  ["message:a", "message:a", "kind"],
  ["file:a file:b", "file:b file:a", "scenario kind no-must"],
  ["", "", "scenario kind no-must"],
])("problems at %j and %j are one, given the same %s", (one, other, same) => {
  expect(likenessOf(one, other, same)).toBeGreaterThan(0);
});

test.each([
  ["line:a", "line:a", "must"],
  ["file:a", "file:b", "hint kind must"],
  ["file:a", "file:a", "scenario must"],
  ["file:a", "file:a", "kind must"],
  ["section:a", "section:a", "scenario no-must"],
  ["file:a", "file:a", "scenario kind"],
  ["message:a", "message:a", "scenario"],
  ["done:a", "done:a", "kind"],
  ["message:a line:a", "message:a line:b", "kind"],
  ["done:a line:a", "done:a line:b", "scenario kind must"],
  ["file:a", "file:a file:b", "scenario kind no-must"],
  ["file:a file:c", "file:a file:b", "scenario kind no-must"],
])("problems at %j and %j are two, despite the same %s", (one, other, same) => {
  expect(likenessOf(one, other, same)).toBe(0);
});

test("a shared line counts for most, and a shared file for least", () => {
  const scores = ["line", "message", "shown", "section", "done", "file"].map(
    (kind) => likenessOf(`${kind}:a`, `${kind}:a`, "hint") - likenessOf("file:a", "file:a", "hint"),
  );
  expect(scores).toEqual([7, 3, 3, 2, 1, 0]);
});

test("the hint counts for more than the Must, and marks that are not shared count against", () => {
  const base = likenessOf("line:a", "line:a", "scenario");
  expect(
    ["hint", "must", "kind"].map(
      (more) => likenessOf("line:a", "line:a", `scenario ${more}`) - base,
    ),
  ).toEqual([4, 3, 1]);
  expect(likenessOf("line:a", "line:a file:b", "scenario") - base).toBe(-0.5);
});

test("a mark is its kind and a digest of what it points at", () => {
  expect(markOf("line", "a", 1)).toMatch(/^line:[\da-f]{16}$/);
  expect(markOf("line", "a", 1)).not.toBe(markOf("line", "a1"));
});

test("a new finding's id depends on neither its scenario's number nor the order of its marks", () => {
  const idOf = (scenario, marks) => freshFindingId(new Set(), scenario, { mustKey: null, marks });
  expect(idOf("01_pay", ["a", "b"])).toBe(idOf("7-pay", ["b", "a"]));
  expect(idOf("pay_1_a", [])).not.toBe(idOf("pay_2_a", []));
});

test("a scenario is known by its name, then without its number, then by its prompt, then by its title", () => {
  const then = { name: "01_pay", promptDigest: "p", title: "t" };
  const planned = [
    { name: "other" },
    { name: "titled", title: "t" },
    { name: "prompted", promptDigest: "p" },
    { name: "02_pay" },
    { name: "01_pay" },
  ].map((scenario) => ({ scenario }));
  expect([5, 4, 3, 2, 1].map((length) => scenarioNow(then, planned.slice(0, length)))).toEqual([
    "01_pay",
    "02_pay",
    "prompted",
    "titled",
    undefined,
  ]);
});
