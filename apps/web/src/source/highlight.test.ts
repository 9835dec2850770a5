import { expect, test } from "vitest";
import { highlight } from "./highlight.ts";

const python = (lines) =>
  highlight(lines, { path: "a.py", language: "python", upTo: lines.length });

test.each([
  ["a.py", "python"],
  ["a.ts", "typescript"],
  ["a.jsx", "javascript"],
])("highlighting %s changes no character", async (path, language) => {
  const lines = ['\tif (a <b) "🎉 <script>"', "", "  ", "x".repeat(2000), "a\fb\u2028c", ""];
  const tokens = await highlight(lines, { path, language, upTo: lines.length });
  expect(tokens.map((line) => line.map(({ text }) => text).join(""))).toEqual(lines);
});

test("a line is coloured by what came before it, however far up", async () => {
  const body = Array.from({ length: 250 }, () => "return");
  const inCode = await python(["x = 1", ...body]);
  const inString = await python(['x = """', ...body]);
  expect(inCode.at(-1)).toEqual([{ text: "return", className: "text-code-keyword" }]);
  expect(inString.at(-1)).toEqual([{ text: "return", className: "text-code-string" }]);
});
