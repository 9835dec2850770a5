import { sourceLines } from "@proctor/core";
import { expect, test } from "vitest";
import { faultEdit, splitLines } from "./fault-edit.ts";

function edit(source, original, replacement) {
  const offset = source.indexOf(original);
  const lines = sourceLines(source);
  const location = {
    start: lines.positionAt(offset),
    end: lines.positionAt(offset + original.length),
  };
  const { before, after } = faultEdit(splitLines(source), location, replacement);
  const draw = (line) =>
    line.changed === undefined ? line : `${line.lead}[${line.changed}]${line.trail}`;
  return { before: before.map(draw), after: after.map(draw) };
}

test("the changed part is marked, after an emoji too, and the indentation is dropped", () => {
  expect(edit('def f():\n\tif "🎉" < b:\n', "<", "<=")).toEqual({
    before: ['if "🎉" [<] b:'],
    after: ['if "🎉" [<=] b:'],
  });
});

test.each(["\n", "\r\n", "\r"])(
  "an edit over several lines ending in %j keeps their shape",
  (end) => {
    const call = ["send(", "    to,", "  )"].join(end);
    expect(edit(`{${end}  ${call};${end}}`, call, "")).toEqual({
      before: ["[send(]", "[  to,]", "[)];"],
      after: ["[];"],
    });
  },
);

test("the middle of a long edit is counted rather than shown", () => {
  const body = Array.from({ length: 30 }, (_, n) => `s${n}`).join("\n");
  expect(edit(body, body, "pass").before).toEqual([
    "[s0]",
    "[s1]",
    "[s2]",
    "[s3]",
    24,
    "[s28]",
    "[s29]",
  ]);
});

test("a very long line is cut down to what surrounds the edit", () => {
  const [line] = edit(`${"a".repeat(9000)}+${"b".repeat(9000)}`, "+", "-").after;
  expect(line).toBe(`…${"a".repeat(100)}[-]${"b".repeat(100)}…`);
});
