import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sourceLines } from "./source-lines.ts";

const line = fc.string({ unit: fc.constantFrom("a", "\t", "\f", "🎂", "\u2028"), minLength: 1 });
const lineEnd = fc.constantFrom("\n", "\r\n", "\r");

test("only CR and LF end a line, and columns count UTF-16 units", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(line, lineEnd)), line, async (earlier, last) => {
      const source = earlier.flat().join("") + last;
      const lines = sourceLines(source);
      const end = { line: earlier.length + 1, column: last.length + 1 };
      expect(lines.positionAt(source.length)).toEqual(end);
      expect(lines.textAt({ start: { ...end, column: 1 }, end })).toBe(last);
      const offsets = Array.from({ length: source.length + 1 }, (_, offset) => offset);
      expect(offsets.map((offset) => lines.offsetAt(lines.positionAt(offset)))).toEqual(offsets);
    }),
    { seed: 1 },
  );
});
