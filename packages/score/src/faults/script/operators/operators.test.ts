import { describe, expect, test } from "vitest";
import { plantedBy } from "../../fixtures/snippets.ts";
import { scriptOperators } from "./index.ts";

/** For each operator: a snippet, then every text it becomes. */
const expectations = {
  ArithmeticOperator: [
    ["a + b - c", "a - b - c", "a + b + c"],
    ["a * b / c % d", "a / b / c % d", "a * b * c % d", "a * b / c * d"],
    ["a+-b", "a- -b"],
    ["a /* + */ + b", "a /* + */ - b"],
    ["a*/b/.c", "a/ /b/.c"],
    ["a ** b", "a * b"],
  ],
  BitwiseOperator: [
    ["a & b << c", "a | b << c", "a & b >> c"],
    ...[
      ["|", "&"],
      ["^", "&"],
      [">>", "<<"],
      [">>>", "<<"],
    ].map(([from, to]) => [`a ${from} b`, `a ${to} b`]),
  ],
  EqualityOperator: [
    ["a < b, c >= d", "a <= b, c >= d", "a < b, c > d"],
    ["a == b !== c", "a != b !== c", "a == b === c"],
    ["x = a as T <= b", "x = (a as T) < b"],
    ["f(a <= b, c > (d))", "f((a < b), c > (d))", "f(a <= b, c >= (d))"],
    ["f(a < b, c >= (d))", "f(a <= b, c >= (d))", "f(a < b, (c > (d)))"],
    ["a != b, a > b", "a == b, a > b", "a != b, a >= b"],
    ["x = a as T >= b", "x = a as T > b"],
    ["f(a, c >= (d))", "f(a, c > (d))"],
    ["f(a <= bc, de >(f))", "f((a < bc), de >(f))", "f(a <= bc, de >=(f))"],
  ],
  LogicalOperator: [
    ["a && b || c", "a || b || c", "a && b && c"],
    ["x = a ?? b", "x = a && b"],
    ["x = a ?? b ?? c", "x = (a ?? b) && c", "x = (a && b) ?? c"],
  ],
  AssignmentOperator: [
    ["a += b", "a = b", "a -= b"],
    ["a -= b", "a = b", "a += b"],
    ["a ??= b", "a &&= b"],
    ...[
      ["*=", "/="],
      ["|=", "&="],
      ["&=", "|="],
    ].map(([from, to]) => [`a.b ${from} c`, "a.b = c", `a.b ${to} c`]),
    ...[
      ["/=", "*="],
      ["%=", "*="],
      ["**=", "*="],
      ["^=", "&="],
      ["<<=", ">>="],
      [">>=", "<<="],
      ["&&=", "||="],
      ["||=", "&&="],
    ].map(([from, to]) => [`a ${from} b`, `a ${to} b`]),
    ["(a as T) += b", "(a as T) -= b"],
    ["((a.b) /* ) */ ) += c", "((a.b) /* ) */ ) = c", "((a.b) /* ) */ ) -= c"],
  ],
  UpdateOperator: [["a++, --b", "a--, --b", "a++, ++b"]],
  UnaryOperator: [
    ["x = -a * +b", "x = a * +b", "x = -a * -b"],
    ["x = ~a", "x = a"],
  ],
  BooleanLiteral: [
    ["f(true, false)", "f(false, false)", "f(true, true)"],
    ["x = !!a", "x = !a"],
    ["x = typeof!a", "x = typeof a"],
    ["a\n!(b) && c()"],
    ["f = () => !{}.a"],
    ["f = () => !(a)", "f = () => (a)"],
    ["x = -!a", "x = -a"],
    ["export default !class {}"],
    ["!function () {}()"],
    ["!classes", "classes"],
  ],
  ConditionalExpression: [
    ["if (a) b", "if (true) b", "if (false) b"],
    ["x = a ? b : c", "x = true ? b : c", "x = false ? b : c"],
    ["while (a) b", "while (false) b"],
    ["while (true) b"],
    ["switch (a) { case B.c: case 1: default: }", "switch (a) { case NaN: case 1: default: }"],
    ["x = a > b", "x = true", "x = false"],
    ["x = a || b"],
    ["for (; a || b; ) c", "for (; false; ) c", "for (; false || b; ) c", "for (; a || false; ) c"],
    [
      "x = a < b && (c in d)",
      "x = true",
      "x = false",
      "x = true && (c in d)",
      "x = a < b && (true)",
    ],
    ["x = a < b || c", "x = false || c"],
    ["x = !(a < b), a << b"],
    ["while (a ?? b) c", "while (false) c"],
    [
      "while (a && b && c) d",
      "while (false) d",
      "while (true && b && c) d",
      "while (a && true && c) d",
      "while (a && b && true) d",
    ],
    ["switch (a) { case b: }", "switch (a) { case NaN: }"],
    ...["a = b", "await a", "a()", "a?.b", "a.b", "a--"].map((it) => [
      `while (${it}) c`,
      "while (false) c",
    ]),
  ],
  NumberLiteral: [
    ["f(0xff, 0.14, 9n)", "f(256, 0.14, 9n)", "f(0xff, 1.14, 9n)", "f(0xff, 0.14, 10n)"],
    ["1..toFixed()", "2 .toFixed()"],
    ["x = 1e300"],
  ],
  StringLiteral: [
    ["f('a', \"\")", "f('', \"\")", "f('a', \"changed\")"],
    ["x = `a${b}`", "x = ``"],
    ["sql`select`"],
  ],
  Regex: [
    ["x = /^a$/", "x = /a$/", "x = /^a/"],
    ["x = /[^$]\\d+?/", "x = /[$]\\d+?/", "x = /[^$]\\D+?/", "x = /[^$]\\d/"],
    ["x = /(?:a)(?=b)/i", "x = /(?:a)(?!b)/i", "x = /(?:a)(?=b)/"],
    ["x = /\\$\\u{41}/u"],
    ["x = /^/"],
    ["new RegExp('\\\\d$', 'i')", "new RegExp('\\\\D$', 'i')", "new RegExp('\\\\d', 'i')"],
    ["new RegExp('\\n$'), new RegExp('[a]', flags), new Other('a$')"],
    [
      "x = /a{10,}(?<!b)\\W/g",
      "x = /a(?<!b)\\W/g",
      "x = /a{10,}(?<=b)\\W/g",
      "x = /a{10,}(?<!b)\\w/g",
      "x = /a{10,}(?<!b)\\W/",
    ],
    ["x = /\\A[^^]\\z/"],
    ["x = /[a]$/v, /a$/v", "x = /[a]$/v, /a/v"],
    ["x = RegExp('[a]', 'v'), RegExp(1), RegExp()"],
  ],
  ArrayDeclaration: [["f([a], [])", "f([], [])", 'f([a], ["changed"])'], ["[a] = b"]],
  ObjectLiteral: [["f({ a }, {})", "f({}, {})"], ["({ a } = b)"]],
  OptionalChaining: [
    ["x = a?.b?.[c]?.()", "x = a.b?.[c]?.()", "x = a?.b[c]?.()", "x = a?.b?.[c]()"],
  ],
  MethodExpression: [
    ["x = a.trim().length", "x = a.length"],
    ["x = a.toLowerCase()", "x = a", "x = a.toUpperCase()"],
    ["x = Math.min(a.some(b))", "x = Math.max(a.some(b))", "x = Math.min(a.every(b))"],
    ["x = a.constructor()"],
    ...[
      ["startsWith", "endsWith"],
      ["floor", "ceil"],
      ["padStart", "padEnd"],
      ["indexOf", "lastIndexOf"],
    ].map(([from, to]) => [`x = a.${from}(b)`, `x = a.${to}(b)`]),
    ...[
      ["trimStart", "trimEnd"],
      ["toLocaleUpperCase", "toLocaleLowerCase"],
    ].map(([from, to]) => [`x = a.${from}()`, "x = a", `x = a.${to}()`]),
    ...[
      "charAt",
      "filter",
      "normalize",
      "reverse",
      "slice",
      "sort",
      "substr",
      "substring",
      "toReversed",
      "toSorted",
    ].map((it) => [`x = a.${it}(b)`, "x = a"]),
    ["a.sort(); x = a.b.slice()(), a[trim]()"],
    ["class A extends B { c = super.slice() }"],
  ],
  CallExpression: [
    ["if (a) await b?.(); else c", "if (a) ; else c"],
    ["class A extends B { constructor() { super() } }"],
    ["function f() { only() }"],
    ["void a();", ";"],
    ["typeof a()"],
    ["function f() { a(); b }", "function f() { ; b }"],
  ],
  ThrowStatement: [["if (a) throw b;", "if (a) ;"], ["function f() { throw a }"]],
  BlockStatement: [
    ["function f() { a }", "function f() {}"],
    ["class A { constructor() { a } }", "class A { constructor() {} }"],
    ["class A extends B { constructor() { super() } }"],
    ["function f() { 'use server'; a }"],
    ["if (a) { b }"],
    ["for (a of b) { c }", "for (a of b) {}"],
    ["for (a of b) { var c = a }"],
    [
      "try { a } catch { b } finally { c }",
      "try {} catch { b } finally { c }",
      "try { a } catch {} finally { c }",
      "try { a } catch { b } finally {}",
    ],
    ["for (a in b) { c }", "for (a in b) {}"],
    ["class A extends B { c() { d } }", "class A extends B { c() {} }"],
    ["function f() { }; try { } catch { }"],
  ],
  ArrowFunction: [
    ["f = () => a.b", "f = () => undefined"],
    ["f = () => () => {}\n[a] = b"],
    ["f(() => undefined, () => ({ a }), () => [], () => a < b, () => import(a))"],
    ["f = () => ({})", "f = () => undefined"],
  ],
  ReturnValue: [
    ["function f() { a; return(b) }", "function f() { a; return undefined }"],
    ["function f() { a; return true }"],
  ],
  LoopControl: [
    [
      "for (;;) { break; continue }",
      "for (;;) { continue; continue }",
      "for (;;) { break; break }",
    ],
    ["for (;;) switch (a) { default: break }"],
    ["out: { break out }"],
    ["out: for (;;) { break out }"],
  ],
};

describe.each(Object.entries(expectations))("%s", (operator, rows) => {
  test.each(rows.map(([snippet, ...texts]) => [snippet, texts]))(
    "%j gives %j",
    async (snippet, texts) => {
      expect(await plantedBy(operator, "a.ts", snippet)).toEqual(texts);
    },
  );
});

test("every operator has expectations", () => {
  expect(new Set(Object.keys(expectations))).toEqual(new Set(scriptOperators.map((o) => o.name)));
});
