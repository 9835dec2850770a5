import * as fc from "fast-check";
import { expect, test } from "vitest";
import { editOutcome } from "./edit-outcome.ts";

const letters = (maxLength) => fc.string({ unit: fc.constantFrom("a", "b"), maxLength });
const editOf = (text) =>
  fc.tuple(fc.nat(text.length), fc.nat(text.length), letters(3)).map(([a, b, replacement]) => ({
    start: Math.min(a, b),
    end: Math.max(a, b),
    replacement,
  }));

test("two edits share an outcome exactly when they give the same text", async () => {
  const cases = letters(5).chain((text) => fc.tuple(fc.constant(text), editOf(text), editOf(text)));
  await fc.assert(
    fc.property(cases, ([text, first, second]) => {
      const apply = (edit) => text.slice(0, edit.start) + edit.replacement + text.slice(edit.end);
      const shared = editOutcome(first, text) === editOutcome(second, text);
      expect(shared).toBe(apply(first) === apply(second));
      expect(editOutcome(first, text) === undefined).toBe(apply(first) === text);
    }),
    { seed: 1, numRuns: 5000 },
  );
});
