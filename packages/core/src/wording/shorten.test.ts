import { expect, test } from "vitest";
import { shortList, shorten } from "./shorten.ts";

test("a text is shortened only past its limit, which counts the ellipsis", () => {
  expect(shorten("abcd", 4)).toBe("abcd");
  expect(shorten("abcde", 4)).toBe("abc…");
});

test("a text that is cut inside a character stays well formed", () => {
  expect(shorten("ab😀cd", 4)).toBe("ab\ufffd…");
});

test("a list counts what it leaves out, if anything", () => {
  expect(shortList([1, 2], 2, String)).toEqual(["1", "2"]);
  expect(shortList([1, 2, 3, 4, 5], 2, String)).toEqual(["1", "2", "and 3 more"]);
});
