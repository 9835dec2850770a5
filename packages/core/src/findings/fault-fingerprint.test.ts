import * as fc from "fast-check";
import { expect, test } from "vitest";
import { faultFingerprints } from "./fault-fingerprint.ts";

const word = fc.constantFrom("a", "b", "ab", "", '","');
const tokens = fc.array(word, { maxLength: 2 });
const faults = fc.array(
  fc.record({
    file: fc.constant("a.py"),
    enclosing: fc.constantFrom("f", undefined),
    operator: fc.constant("A"),
    originalTokens: tokens,
    replacementTokens: tokens,
  }),
  { minLength: 1, maxLength: 40, size: "max" },
);

test("no two faults share a fingerprint, even twins", async () => {
  await fc.assert(
    fc.asyncProperty(faults, async (some) => {
      expect(new Set(faultFingerprints([...some, ...some])).size).toBe(2 * some.length);
    }),
    { seed: 1 },
  );
});

test("faults in another function change no fingerprint", async () => {
  await fc.assert(
    fc.asyncProperty(faults, faults, async (own, others) => {
      const before = others.map((fault) => ({ ...fault, enclosing: "g" }));
      expect(faultFingerprints([...before, ...own]).slice(before.length)).toEqual(
        faultFingerprints(own),
      );
    }),
    { seed: 1 },
  );
});
