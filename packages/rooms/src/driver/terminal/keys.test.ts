import { expect, test } from "vitest";
import { encodeKey } from "./keys.ts";

test.each([
  ["q", "q"],
  ["Q", "Q"],
  ["é", "é"],
  ["-", "-"],
  ["ENTER", "\r"],
  ["Ctrl-S", "\u0013"],
  ["ctrl+c", "\u0003"],
  ["Ctrl-Space", "\0"],
  ["Alt-x", "\u001bx"],
  ["Alt--", "\u001b-"],
  ["Shift-a", "A"],
  ["Shift-Tab", "\u001b[Z"],
  ["ArrowUp", "\u001b[A"],
  ["Ctrl-Shift-Left", "\u001b[1;6D"],
  ["F1", "\u001bOP"],
  ["F5", "\u001b[15~"],
  ["Page Down", "\u001b[6~"],
  ["Alt-Delete", "\u001b[3;3~"],
  ["text:Enter here\n", "Enter here\r"],
  ["pause:250", 250],
  ["pause:999999", 10_000],
])("%j is sent as %j", (key, sent) => {
  expect(encodeKey(key, false)).toBe(sent);
});

test("cursor keys take the form that the program asked for", () => {
  expect(encodeKey("Down", true)).toBe("\u001bOB");
});

test("a word is no key", () => {
  expect(() => encodeKey("hello", false)).toThrow("write text:hello");
});
