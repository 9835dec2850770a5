import { applyPatch } from "diff";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { changesTo, diffOf, plainText, readEdits } from "@proctor/models/edits";
import { applyEdits } from "./apply-edits.ts";
import { filesToShow } from "./excerpts.ts";

const PATH = "src/parking.py";
const FEE = "def fee(m):\n    if m < 10:\n        return 0\n    return m * 5\n";
const CODE = `import math\n\n${FEE}\ndef zone():\n    return 0\n`;
const FIXED = CODE.replace("m < 10", "m <= 10");

const swap = (search: string, text: string) =>
  `<<<<<<< SEARCH\n${search}\n=======\n${text}\n>>>>>>> REPLACE`;
const fence = (code: string) => `\`\`\`python\n${code}\`\`\``;

async function applied(reply: string): Promise<string | undefined> {
  return (await applyEdits(new Map([[PATH, CODE]]), readEdits(reply), () => false)).get(PATH);
}

test.each([
  ["as asked", `FILE: ${PATH}\n${swap("    if m < 10:", "    if m <= 10:")}`],
  [
    "in a code block, under a bold name",
    `**File:** \`parking.py\`\n${fence(`${swap("    if m < 10:", "    if m <= 10:")}\n`)}`,
  ],
  ["without its indentation", swap("if m < 10:\n    return 0", "if m <= 10:\n    return 0")],
  ["as part of a line", swap("m < 10", "m <= 10")],
  ["as a whole file", `FILE: ${PATH}\n${fence(FIXED)}`],
  [
    "as a whole file, after the old one and before a call",
    `${fence(CODE)}\nbecomes\n${fence(FIXED)}\n${fence("fee(10)\n")}`,
  ],
  ["in a block that is never closed", `\`\`\`python\n# FILE: ${PATH}\n${FIXED.trimEnd()}`],
  ["as the one function that changes", fence(FEE.replace("m < 10", "m <= 10"))],
])("an edit is taken %s", async (_, reply) => {
  expect(await applied(reply)).toBe(FIXED);
});

test.each([
  ["no edit", "It looks right to me.", "no SEARCH"],
  ["lines that are not there", swap("if m < 11:", "pass"), "not in the file"],
  ["lines that are there twice", swap("return 0", "return 1"), "more than once"],
  ["half a block", "<<<<<<< SEARCH\na\n=======\nb\n", "needs one line"],
  ["a syntax error", swap("    if m < 10:", "    if m <"), "would break src/parking.py"],
  ["a test", `FILE: tests/test_parking.py\n${fence("pass\n")}`, "files that you may change"],
  [
    "a path that climbs out",
    `FILE: ../conftest.py\n${fence("pass\n")}`,
    "files that you may change",
  ],
  ["a fragment", fence("x = 1\n"), "not the whole file"],
])("a reply with %s is refused", async (_, reply, reason) => {
  await expect(applied(reply)).rejects.toThrow(reason);
});

test("a change keeps the BOM and each other line's own end, and its diff applies", async () => {
  const ends = fc.array(fc.constantFrom("\n", "\r\n"), { minLength: 2, maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(
      ends,
      fc.constantFrom("", "\ufeff"),
      fc.constantFrom("", "last"),
      async (all, bom, tail) => {
        const saved = bom + all.map((end, index) => `line ${index};${end}`).join("") + tail;
        const changes = changesTo(
          new Map([[PATH, saved]]),
          new Map([[PATH, plainText(saved).replace("line 1;", "new")]]),
        );
        const without = (text: string) => text.replace(/(line 1;|new)\r?\n/, "");
        expect(without(changes[0].after)).toBe(without(saved));
        expect(applyPatch(saved, diffOf(changes), { autoConvertLineEndings: false })).toBe(
          changes[0].after,
        );
      },
    ),
    { seed: 3, numRuns: 60 },
  );
});

test("of a large folder, the coder is shown what the failure names and what that uses", async () => {
  const filler = Array.from(
    { length: 300 },
    (_, n) => `def other${n}():\n${"    step()\n".repeat(30)}`,
  ).join("\n");
  const code = new Map([
    ["big.py", `${filler}\ndef fee(m):\n    return m * rate()\n`],
    ["rates.py", "def rate():\n    return 5\n"],
    ["zones.py", "def zone():\n    return 1\n"],
  ]);
  const [big, rates, zones] = await filesToShow(code, [
    { call: "fee(1)", expected: "", actual: "", places: [] },
  ]);
  expect(big).toMatchObject({
    isWhole: false,
    text: expect.stringContaining("def other299(): …\ndef fee(m):\n    return m * rate()"),
  });
  expect(big.text).not.toContain("step()");
  expect([rates.isWhole, zones.text]).toEqual([true, undefined]);
});
