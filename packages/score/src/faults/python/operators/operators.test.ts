import { describe, expect, test } from "vitest";
import { plantedBy } from "../../fixtures/snippets.ts";
import { pythonOperators } from "./index.ts";

/** For each operator: a snippet, then every text it becomes. */
const expectations = {
  ArithmeticOperator: [
    ["a + b - c", "a - b - c", "a + b + c"],
    ["a * b / c", "a / b / c", "a * b * c"],
    ["a // b % c", "a / b % c", "a // b * c"],
    ["x = f'{a + b}'", "x = f'{a - b}'"],
    ["type(a).b = c + d", "type(a).b = c - d"],
  ],
  BitwiseOperator: [["a & b", "a | b"], ["Maybe = int | None"]],
  EqualityOperator: [
    ["a < b <= c", "a <= b <= c", "a < b < c"],
    ["a == b", "a != b"],
    ["a in b is not c", "a not in b is not c", "a in b is c"],
    ["a not  in b", "a in b"],
    ["for a in b: pass"],
  ],
  LogicalOperator: [["a and b or c", "a or b or c", "a and b and c"]],
  AssignmentOperator: [
    ["a += b", "a = b", "a -= b"],
    ["a -= b", "a = b", "a += b"],
  ],
  UnaryOperator: [
    ["x = -a, ~b", "x = a, ~b", "x = -a, b"],
    ["x = +a", "x = -a"],
  ],
  BooleanLiteral: [
    ["x = False", "x = True"],
    ["def f(a=True): return not a", "def f(a=False): return not a", "def f(a=True): return a"],
  ],
  ConditionalExpression: [
    ["if(a): pass", "if(True): pass", "if(False): pass"],
    ["x = a if b else c", "x = a if True else c", "x = a if False else c"],
    ["while a and b: c", "while False: c", "while True and b: c", "while a and True: c"],
    ["assert a, b", "assert True, b"],
    ["[a for a in b if c]", "[a for a in b if True]", "[a for a in b if False]"],
    ["match a:\n case 1: b", "match a:\n case 1 if False: b"],
    ["if f(a := b): pass"],
    [
      "if a: b\nelif (c): d",
      "if True: b\nelif (c): d",
      "if False: b\nelif (c): d",
      "if a: b\nelif (True): d",
      "if a: b\nelif (False): d",
    ],
    [
      "x = a < b or (c < d)",
      "x = True",
      "x = False",
      "x = False or (c < d)",
      "x = a < b or (False)",
    ],
    ["x = a < b and c", "x = True and c"],
    ["x = a < b if 1 else c", "x = True if 1 else c", "x = False if 1 else c"],
    ["x = not a < b"],
    [
      "assert a and b and c",
      "assert True",
      "assert True and b and c",
      "assert a and True and c",
      "assert a and b and True",
    ],
    ["match a:\n case 1 if 2: b"],
    ...["a.b", "await a", "a % b", "a()", "not a", "a[b]"].map((it) => [
      `assert ${it}`,
      "assert True",
    ]),
  ],
  NumberLiteral: [
    ["f(0xff, 1_000, 2.)", "f(256, 1_000, 2.)", "f(0xff, 1001, 2.)", "f(0xff, 1_000, 3.0)"],
    ["x = 9007199254740993", "x = 9007199254740994"],
    ["x = 2j"],
    ["f(0O17, 0b11, 10.5)", "f(16, 0b11, 10.5)", "f(0O17, 4, 10.5)", "f(0O17, 0b11, 11.5)"],
    ["x = 1.5J, 1e300"],
  ],
  StringLiteral: [
    ["f(rb'a', \"\")", "f(b'', \"\")", "f(rb'a', \"changed\")"],
    ["x = ('a' 'b')", "x = ('')"],
    ["x = f\"{a['b']}\"", 'x = ""', "x = f\"{a['']}\""],
    ["x = {'a': b}"],
    ["x = '' 'a'", "x = ''"],
    ["x = B'a'", "x = b''"],
  ],
  Regex: [
    ["re.search('\\\\Aa\\\\z', b)", "re.search('a\\\\z', b)", "re.search('\\\\Aa', b)"],
    ["re.search(r'\\N{A+}[\\]+]', b)", "re.search(r'\\N{A+}[^\\]+]', b)"],
    ["re.search(F'a+', b), re.search('(?x)a+', b)"],
    ["re.search(r'^a\\Z', b)", "re.search(r'a\\Z', b)", "re.search(r'^a', b)"],
    ["re.sub('\\\\d+', a, b)", "re.sub('\\\\D+', a, b)", "re.sub('\\\\d', a, b)"],
    ["re.compile('[]$]' 'a$')", "re.compile('[^]$]' 'a$')", "re.compile('[]$]' 'a')"],
    ["re.compile('a # b?', re.VERBOSE)"],
    ["print('^a$')"],
    ["regex.subn(r'\\Aa\\S', b)", "regex.subn(r'a\\S', b)", "regex.subn(r'\\Aa\\s', b)"],
    [
      "re.split('a{10,20}(?#b*)[^]*]', c)",
      "re.split('a(?#b*)[^]*]', c)",
      "re.split('a{10,20}(?#b*)[]*]', c)",
    ],
    ["re.compile(f'^{a}'), re.compile('(?ix)a?'), re.compile(a), re.compile()"],
    ["re.escape('a?'), more.match('a?'), re.matches('a?')"],
    ["re.compile('a*' '?'), re.compile('a' '$')"],
  ],
  ArrayDeclaration: [
    ["f([a], {b}, [])", "f([], {b}, [])", "f([a], set(), [])"],
    ["[a] = b"],
    ["del [a]\nwith b as [c]: pass"],
  ],
  ObjectLiteral: [["f({a: b}, {})", "f({}, {})"]],
  MethodExpression: [
    ["x = abs(a), abs(b())", "x = a, abs(b())", "x = abs(a), b()"],
    ["x = a.b(c for c in d), a.title(b)"],
    ["x = a.strip().title()", "x = a.title()", "x = a.strip()"],
    ["x = any(a.startswith(b))", "x = all(a.startswith(b))", "x = any(a.endswith(b))"],
    ["x = a.split(b, 1), a.split(b)", "x = a.rsplit(b, 1), a.split(b)"],
    ["x = 2 * abs(a - b)", "x = 2 * (a - b)"],
    ["x = shutil.copy(a)"],
    ...[
      ["min", "max"],
      ["floor", "ceil"],
      ["ljust", "rjust"],
      ["find", "rfind"],
      ["partition", "rpartition"],
      ["deepcopy", "copy"],
    ].map(([from, to]) => [`x = a.${from}(b)`, `x = a.${to}(b)`]),
    ...[
      ["lower", "upper"],
      ["lstrip", "rstrip"],
      ["removeprefix", "removesuffix"],
    ].map(([from, to]) => [`x = a.${from}()`, "x = a", `x = a.${to}()`]),
    ...["capitalize", "casefold", "copy", "swapcase"].map((it) => [`x = a.${it}()`, "x = a"]),
    ["x = a.removesuffix(b)", "x = a", "x = a.removeprefix(b)"],
    ["x = deepcopy(a)", "x = copy(a)"],
    ["x = sorted(a.b), round(c[d], e)", "x = a.b, round(c[d], e)", "x = sorted(a.b), c[d]"],
    ["x = reversed(a(\n))", "x = (a(\n))"],
    ["x = sorted(a for a in b), abs(*a), abs(), lower(a), split(a, b), re.split(a, b), a[b]()"],
    ["a.strip()"],
  ],
  CallExpression: [
    ["f(a := 1)"],
    ["f(a); (yield); (b := c)", "pass; (yield); (b := c)"],
    ["if a: await b(); c", "if a: pass; c"],
    ["f((yield))"],
    ["a(), b()"],
  ],
  RaiseStatement: [
    ["if a: raise B from c", "if a: pass"],
    ["def f(): raise NotImplementedError"],
    ["if a: raise NotImplementedError", "if a: pass"],
    ["def f(): raise A", "def f(): pass"],
  ],
  ReturnValue: [
    ["def f(): return a, b", "def f(): return None"],
    ["f = lambda: a", "f = lambda: None"],
    ["def f(): return []", "def f(): return None"],
    ["def f(): return None"],
    ["def f(): return (yield)"],
    ["def f(): return"],
    ["def f(): return (a < b)"],
    ["def f(): return [a]"],
    ["def f(): return {a for a in b}", "def f(): return None"],
  ],
  AssignmentValue: [
    ["a.b = c", "a.b = None"],
    ["a = b"],
    ["a.b = 1"],
    ["a: B = None", 'a: B = ""'],
    ["a[b] = c", "a[b] = None"],
    ["a.b = c = d"],
    ["a.b: C"],
  ],
  BlockStatement: [
    ["for a in b, c: d", "for a in []: d"],
    ["async def f():\n async for a in b: c"],
    ["for a in [b]: c"],
  ],
  ArgumentValue: [
    ["send(a, (yield), b)", "send(None, (yield), b)", "send(a, (yield), None)"],
    ["send(a), b"],
    ["send(a, b.c)", "send(None, b.c)", "send(a, None)"],
    ["x = a.get(b, c)", "x = a.get(b, None)"],
    ["x = f(a)"],
    ["await send(a[b], 1)", "await send(None, 1)"],
    ["x = a.get(b), a.get(b, c, d), a.put(b, c)"],
  ],
  ArgumentRemoval: [
    ["f(a=b, c=d)", "f(c=d)", "f(a=b, )"],
    ["class A(metaclass=B): pass"],
    ["f(a=1)"],
  ],
  LoopControl: [
    ["for a in b: break", "for a in b: continue"],
    ["while a: continue", "while a: break"],
    ["while a: break"],
  ],
};

describe.each(Object.entries(expectations))("%s", (operator, rows) => {
  test.each(rows.map(([snippet, ...texts]) => [snippet, texts]))(
    "%j gives %j",
    async (snippet, texts) => {
      expect(await plantedBy(operator, "a.py", snippet)).toEqual(texts);
    },
  );
});

test("every operator has expectations", () => {
  expect(new Set(Object.keys(expectations))).toEqual(new Set(pythonOperators.map((o) => o.name)));
});
