import { expect, test } from "vitest";
import { findFaults } from "./find-faults.ts";
import { faultsIn, sourceFile } from "./fixtures/snippets.ts";

const skipReasonOf = async (path, text) => (await findFaults(sourceFile(path, text))).skipReason;

test.each(["a.py", "a.ts"])("in %s, columns count UTF-16 units on any line ends", async (path) => {
  for (const end of ["\n", "\r\n", "\r"]) {
    const faults = await faultsIn(path, `a = b${end}c = ["🎂é", d - e]${end}`);
    expect(faults.at(-1)).toMatchObject({
      location: { start: { line: 2, column: 15 }, end: { line: 2, column: 16 } },
      replacement: "+",
    });
  }
});

test.each([
  [
    "a.py",
    "a = 1\nclass B:\n @c(2)\n def d(e=3):\n  def f(): g = 4",
    [undefined, "B.d", "B.d", "B.d.f"],
  ],
  [
    "a.ts",
    "a = 1; class B { c = 2; d = () => e(() => 3) }; const f = { g(h = 4) {} }",
    [undefined, "B", "B.d", "g"],
  ],
  [
    "a.ts",
    "export default function () { 1 }; enum A { B = 2 }; c = class D { #e() { 3 } 'f g'() { 4 } }; h(function i() { 5 })",
    ["default", "A", "c.e", "c.f g", "i"],
  ],
  [
    "a.ts",
    "this.a = () => 1; module.exports.b = () => 2; C.prototype.d = () => 3; e.exports.f = () => 4; export default () => 5",
    ["a", "b", "C.d", "e.exports.f", "default"],
  ],
])("in %s, a fault names what encloses it", async (path, text, names) => {
  const numbers = (await faultsIn(path, text)).filter((f) => f.operator === "NumberLiteral");
  expect(numbers.map((fault) => fault.enclosing)).toEqual(names);
});

test.each([
  [
    "x = age >= limit",
    "`age >= limit` became `age > limit`, so the boundary value is treated differently.",
  ],
  ["x = a.length > 1", "`a.length > 1` became `a.length > 2`."],
  ["if (!user) return", "The guard `!user` was switched off."],
  [
    "x = everythingInTheBasketSoFar.total - discountsForThisCustomer.total",
    "`…nTheBasketSoFar.total - discountsForThisCusto…` became `…nTheBasketSoFar.total + discountsForThisCusto…`.",
  ],
])("%j is described in a sentence", async (text, description) => {
  expect((await faultsIn("a.ts", text)).map((f) => f.description)).toContain(description);
});

test("edits that give the same text are one fault", async () => {
  const faults = await faultsIn("a.py", "x = a.strip().strip()");
  expect(faults).toHaveLength(1);
});

test("a fault keeps its id when code around it changes", async () => {
  const [before] = await faultsIn("a.py", "def f():\n a + b");
  const after = await faultsIn("a.py", "def e():\n a + b\ndef f():\n c + d\n a + b");
  expect(after.map(({ id }) => id === before.id)).toEqual([false, false, true]);
});

test("ids are the same in every release, since findings are stored under them", async () => {
  const terms = Array.from({ length: 30 }, (_, index) => `a${index}`).join(", ");
  const texts = {
    "a.ts": `function f() { return g(${terms}) /* Why. */ + h(${terms}) }`,
    "b.ts": `x = b(c /* Why. */, ${terms}) ?? d ?? e // So.`,
    "a.py": "class A:\n def f(): a + b; a + b",
  };
  const ids = [];
  for (const [path, text] of Object.entries(texts))
    ids.push(...(await faultsIn(path, text)).map(({ id }) => id));
  expect(ids).toMatchInlineSnapshot(`
    [
      "897ac97914957094",
      "669c481c005466af",
      "bfdd39d9a387db9a",
      "937649ac8f5c69ac",
      "c1d89371cecb7ff7",
      "e53b9f4e7adbad97",
    ]
  `);
});

test("the body of every JS loop is listed", async () => {
  const text = "for (;;) a; for (b of c) { do d; while (e) } for (f in g) while (h) ;";
  const { loops } = await findFaults(sourceFile("a.ts", text));
  expect(loops.map(({ start, end }) => text.slice(start, end))).toEqual([
    "a;",
    "{ do d; while (e) }",
    "d;",
    "while (h) ;",
    ";",
  ]);
});

test.each([
  ["x = a?.b.c(d)", "OptionalChaining", "expression", "a?.b.c(d)"],
  ["x = a?.b.trim().c", "MethodExpression", "expression", "a?.b.trim().c"],
  ["x = (a?.b)()", "OptionalChaining", "expression", "(a?.b)()"],
  ["delete a?.b", "OptionalChaining", "expression", "delete a?.b"],
  ["x = a && b && c", "LogicalOperator", "expression", "a && b && c"],
  ["f = () => a", "ArrowFunction", "expression", "a"],
  ["a();", "CallExpression", "statement", "a();"],
  ["function f() { a }", "BlockStatement", "body", "{ a }"],
  ["for (a of b) { c }", "BlockStatement", "statement", "{ c }"],
  ["x = a++\n[b] = c", "UpdateOperator", "none", "a++"],
  ["enum A { B = 1 << 2 }", "BitwiseOperator", "none", "1 << 2"],
  ["x = (a?.b)`c`", "OptionalChaining", "expression", "(a?.b)`c`"],
  ["x = a?.trim()!.b", "MethodExpression", "expression", "a?.trim()!.b"],
  ["x = a?.[b.trim()]", "MethodExpression", "expression", "b.trim()"],
  ["x = a?.(b.trim())", "MethodExpression", "expression", "b.trim()"],
  ["f(typeof a?.b)", "OptionalChaining", "expression", "a?.b"],
  ["f(a?.b)", "OptionalChaining", "expression", "a?.b"],
  ["x = a + b < c", "ArithmeticOperator", "expression", "a + b"],
  ["x = a ** b < c", "ArithmeticOperator", "expression", "a ** b < c"],
  ...["&", "|", "^"].map((it) => [
    `x = a ${it} b ${it} c`,
    "BitwiseOperator",
    "expression",
    `a ${it} b ${it} c`,
  ]),
  ["x = a++\n++b", "UpdateOperator", "expression", "a++"],
  ["x = a++;\n[b] = c", "UpdateOperator", "expression", "a++"],
  ["x = RegExp('a$')", "Regex", "expression", "'a$'"],
])("in %j, the switch for %s is of kind %s, around %j", async (text, operator, kind, around) => {
  const { site } = (await faultsIn("a.ts", text)).find((fault) => fault.operator === operator);
  expect([site.kind, text.slice(site.start, site.end)]).toEqual([kind, around]);
});

test.each([
  ["x = [\n a,\n 7,\n]", 1, 4],
  ["@a\ndef f(\n b=g(7),\n):\n pass", 1, 4],
  ["@a(7)\nclass B:\n pass", 1, 2],
  ["if a:\n b\nelif (c >\n 7):\n d", 3, 4],
  ["try:\n a\nexcept b[7]:\n c", 3, 3],
  ["while a:\n b\nelse:\n c = 7", 4, 4],
  ["match a:\n case b if 7:\n  c", 2, 2],
  ["def f(b=7): pass", 1, 1],
  ["def f(b=[7]):\n pass", 1, 1],
  ["f = g(\n b=7)", 1, 2],
  ["f = lambda b=7: (\n b)", 1, 2],
  ["def f():\n class A:\n  def g(b=7):\n   pass", 3, 3],
])("in %j, the number is reached by lines %i to %i", async (text, firstLine, lastLine) => {
  const { site } = (await faultsIn("a.py", text)).find((fault) => fault.replacement === "8");
  expect(site).toEqual({ kind: "python", firstLine, lastLine });
});

test("a literal default is reached by its function's body, or by a look at its signature", async () => {
  const faults = await faultsIn("a.py", "@a\ndef f(\n b=7,\n):\n pass");
  expect(faults.find((fault) => fault.replacement === "8").site).toEqual({
    kind: "python",
    headerLine: 1,
    firstLine: 5,
    lastLine: 5,
  });
});

test.each(["-1", "1.25", "True", "'ab'", 'b"ab"'])(
  "every fault in a method's default of %s waits for a call",
  async (value) => {
    const faults = await faultsIn("a.py", `class A:\n def f(b: C = ${value}):\n  pass`);
    expect(new Set(faults.map(({ site }) => site.headerLine))).toEqual(new Set([2]));
  },
);

test.each([
  ["a.py", "a = 1\ndef f(:\n", "Does not parse at line 2"],
  [
    "a_pb2.py",
    "# Generated by the protocol buffer compiler.  DO NOT EDIT!\na = 1",
    "Generated code",
  ],
  ["a.ts", "/* eslint-disable */\n/**\n * @generated\n */\na = 1", "Generated code"],
  ["a.js", "function f(a){return a+1};".repeat(100), "Minified code"],
  ["a.ts", "// Ids are generated by the server.\na = 1", undefined],
  ["a.ts", "header = '// @generated'", undefined],
  ["a.ts", `logo = "${"AB".repeat(2000)}"`, undefined],
  ["a.ts", "// Do not edit: it was generated.\na = 1", "Generated code"],
  ["a.ts", "// Types generated at build time.\n// Do not modify.\na = 1", "Generated code"],
  ["a.py", '"""\nThis module was autogenerated.\n"""\na = 1', "Generated code"],
  ["a.py", "#!/bin/python\n\n# This file is generated.\na = 1", "Generated code"],
  ["a.ts", "/*\n * Autogenerated from a.proto\n */\na = 1", "Generated code"],
  ["a.ts", `/* @generated ${"x".repeat(3000)} */ a = 1`, "Generated code"],
  ["a.ts", "/* A. */ a = 1 /* @generated */", undefined],
  ["a.ts", "// Ids. Generated by the server.\na = 1", undefined],
  ["a.MIN.js", "a = 1", "Minified code"],
  ["a.min.js.ts", "a = 1", undefined],
  ["a.py", "f(a);".repeat(200), undefined],
  ["a.js", `${"f(a);".repeat(100)}\n`.repeat(2), undefined],
  ["a.js", `${"f(a);".repeat(101)}\n${"f(a);\n".repeat(100)}`, undefined],
])("%s, example %#, is left out only for a reason", async (path, text, reason) => {
  expect(await skipReasonOf(path, text)).toBe(reason);
});
