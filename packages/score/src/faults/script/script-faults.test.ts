import * as fc from "fast-check";
import { expect, test } from "vitest";
import { findFaults } from "../find-faults.ts";
import { compact, scriptPrograms } from "../fixtures/programs.ts";
import { edited, sourceFile } from "../fixtures/snippets.ts";
import { switchProblem } from "../fixtures/switch-check.ts";

const settings = { seed: 1, numRuns: 300, endOnFailure: true };

/** Random operators do not always combine into a program; those that do not are drawn again. */
async function found(text) {
  const result = await findFaults(sourceFile("a.ts", text));
  fc.pre(!result.skipReason);
  return result;
}

test("every fault parses, is unlike the others, and can be switched on in place", async () => {
  await fc.assert(
    fc.asyncProperty(scriptPrograms.map(compact), async (text) => {
      const { faults } = await found(text);
      for (const fault of faults) expect(await switchProblem(fault), edited(fault)).toBeUndefined();
      expect(new Set(faults.map(edited)).size).toBe(faults.length);
      expect(new Set(faults.map(({ id }) => id)).size).toBe(faults.length);
    }),
    settings,
  );
});

test("sites and loop bodies nest, and never cross", async () => {
  await fc.assert(
    fc.asyncProperty(scriptPrograms.map(compact), async (text) => {
      const { faults, loops } = await found(text);
      const spans = [...faults.map(({ site }) => site), ...loops];
      const crosses = (a) =>
        spans.some((b) => a.start < b.start && b.start < a.end && a.end < b.end);
      expect(spans.filter(crosses)).toEqual([]);
    }),
    settings,
  );
});

test("ids outlast new lines, spacing, comments, quote marks and line ends", async () => {
  await fc.assert(
    fc.asyncProperty(scriptPrograms, async (program) => {
      const plain = `let y;${program.replaceAll("·", " ")}`;
      const restyled = `// A header.\nlet z\n;${program.replaceAll("·", "  /* a + b */ ")}`
        .replaceAll('"', "'")
        .replaceAll("\n", "\r\n\r\n");
      const ids = async (text) => (await found(text)).faults.map(({ id }) => id);
      expect(await ids(restyled)).toEqual(await ids(plain));
    }),
    settings,
  );
});
