import { expect, test } from "vitest";
import { isAt } from "./test-places.ts";

test.each([
  ["a.test.ts", ["cart", "adds"], ["cart", "adds"], true],
  ["a.test.ts", ["cart adds"], ["", "cart", "adds"], true],
  ["a.test.ts", ["cart", "adds up"], ["cart", "adds"], false],
  ["a.test.ts", [], ["adds"], true],
  ["a.test.ts", ["adds"], [], true],
  ["a.test.ts", ["adds 1 to 2 well"], ["adds %i to $row.b well"], true],
  ["a.test.ts", ["1"], ["%s"], true],
  ["a.test.ts", ["re-adds 1"], ["adds %i"], false],
  ["a.test.ts", ["adds 1 well, too"], ["adds %i well"], false],
  ["a.test.ts", ["1 then 2 to 3"], ["%i to %i then %i"], false],
  ["a.test.ts", ["a-1"], ["a-%s-%s"], false],
  ["test_a.py", ["TestCart", "test_adds[1-a]"], ["TestCart", "test_adds"], true],
  ["test_a.py", ["test_adds_up"], ["test_adds"], false],
])("in %s, the result %j is of the test %j: %s", (file, titles, written, expected) => {
  expect(isAt({ file, titles }, { file, titles: written })).toBe(expected);
  expect(isAt({ file: `other/${file}`, titles }, { file, titles: written })).toBe(false);
});
