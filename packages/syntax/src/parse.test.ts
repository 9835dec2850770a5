import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parsePython, parseScript } from "./index.ts";

test.each([
  ["a.js", "x = <a>{b}</a>"],
  ["a.cjs", "if (a) return; x = 010"],
  ["a.mjs", "await a; export {}"],
  ["a.ts", "x = <T>a"],
  ["a.tsx", "x = <T,>(a: T) => <b />"],
])("%s is read in its own dialect", async (path, text) => {
  expect(await parseScript(path, text)).toHaveProperty("root.type", "Program");
});

test("a syntax error names its line", async () => {
  expect((await parseScript("a.ts", "a\r\nb\r\nlet = = 1")).problem).toMatch(
    /^Does not parse at line 3: /,
  );
  expect((await parsePython("a\r\nb\r\nc = = 1")).problem).toBe("Does not parse at line 3");
});

test("comments are set apart, at offsets in UTF-16 units", async () => {
  const [script] = (await parseScript("a.js", "'🎂' // a")).comments;
  const python = await parsePython("'🎂' # a");
  expect(script).toMatchObject({ start: 5, end: 9 });
  expect(python.comments).toEqual([{ start: 5, end: 8 }]);
  expect(python.root.children.map(({ type }) => type)).toEqual(["expression_statement"]);
});

const tooDeep = { problem: "Nested more than 500 levels deep" };

test.each([
  ["(", "a", ")"],
  ["[a,", "a", "]"],
  ["{a;", "", "}"],
  ["!", "a", ""],
  ["a+\n", "a", ""],
  ["a=>", "a", ""],
  ["a?b:", "c", ""],
  ["", "a", ".b()"],
  ["", "a", "()"],
  ["", "a", "`b`"],
  ["if(a)b;else ", "c", ""],
  ["if(a)", "b", ""],
  ["if(a){}else ", "b", ""],
  ["new ", "a", ""],
  ["<a>", "b", "</a>"],
  ["<a>b c", "", "</a>"],
  ["<a><b/>", "", "</a>"],
  ["`${", "a", "}`"],
])("JS nested by %j, %j, %j is refused without a crash", async (open, middle, close) => {
  for (const depth of [600, 60_000]) {
    const text = open.repeat(depth) + middle + close.repeat(depth);
    expect(await parseScript("a.tsx", text)).toEqual(tooDeep);
  }
});

test.each([
  ["(", "a", ")"],
  ["a+", "a", ""],
  ["not ", "a", ""],
])("Python nested by %j, %j, %j is refused without a crash", async (open, middle, close) => {
  for (const depth of [600, 60_000]) {
    expect(await parsePython(open.repeat(depth) + middle + close.repeat(depth))).toEqual(tooDeep);
  }
});

test.each([
  "a.b(c + 1)\n",
  "if (a) { b } else { c }\n",
  "x = <a b={c}>d: e!</a>\n",
  "function f() {}\n",
  "<a b={c} />;",
  "const a = '(((' // (((\n",
])("a long flat file of %j is not taken for a deep one", async (line) => {
  expect(await parseScript("a.js", line.repeat(5000))).toHaveProperty("root");
});

test("a file past the size limit is refused", async () => {
  const text = "a\n".repeat(500_001);
  const refusal = { problem: "Longer than 1,000,000 characters" };
  expect([await parsePython(text), await parseScript("a.js", text)]).toEqual([refusal, refusal]);
});

test("any text gives a tree that spans no more than it, or a problem", async () => {
  const unit = fc.constantFrom(
    ..."ab1 \t\r\n\0()[]{}'\"`\\#/*:=<>,.é".split(""),
    "🎂",
    "def ",
    "if ",
  );
  await fc.assert(
    fc.asyncProperty(fc.string({ unit, maxLength: 30 }), async (text) => {
      for (const result of [await parsePython(text), await parseScript("a.tsx", text)]) {
        if (result.root) expect(result.root.end).toBeLessThanOrEqual(text.length);
        else expect(result.problem).toMatch(/^Does not parse at line \d/);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
