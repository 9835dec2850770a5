import { describe, expect, test } from "vitest";
import { memorySnapshot } from "../../../testing/memory-change.ts";
import { holds } from "./condition.ts";
import { fromRoot, globMatcher, pathMatcher, regexMatcher } from "./patterns.ts";
import { readerOf } from "./reader.ts";
import { at, itemsOf, meaningOf, numberOf, placeIn, splitItems, textsOf } from "./setting.ts";

/** As plain data, with `?` for what only running code would give. */
function plain({ value, items, fields, unknown }) {
  if (items) return items.map(plain);
  if (!fields) return unknown ? "?" : value;
  const entries = [...fields].map(([key, field]) => [key, plain(field)]);
  return Object.fromEntries(unknown ? [...entries, ["...", "?"]] : entries);
}

async function read(path, text, others = {}) {
  const reader = readerOf(memorySnapshot({ ...others, [path]: text }));
  const settings = await reader.settings(path, { CI: "true", SHARD: "$n", MODE: "fast" });
  return { settings, data: settings && plain(settings), problem: reader.unreadable.get(path) };
}

describe("a JS config", () => {
  const OTHERS = {
    "base.ts": "export const retries = 2; export default { a: 1 };",
    "web/old/index.cjs": "module.exports = { a: 1 }; module.exports.b = 2;",
    "web/data.json": '{ "a": 1 }',
    "web/loop.js": 'import loop from "./loop.js"; export default loop;',
  };
  const exported = async (code) => (await read("web/a.config.ts", code, OTHERS)).data;

  test.each([
    ["(7 - 1) * 3 / 2 + -1", 8],
    ["[1 + 2, '3' * 2, +2, 0 == null, 1 == 1, null !== undefined]", [3, 6, 2, false, true, true]],
    [
      "[false ?? 1, [] ?? 1, null, { a: null, b: [], c: {}, d: other }]",
      [false, [], null, { a: null, b: [], c: {}, d: "?" }],
    ],
    ["{ build: 1, server: 1, css: 1, optimizeDeps: 1, 'a-b': 1 }", { "a-b": 1 }],
    ["{ ...undefined, ...other, ...{ a: 1 } }", { a: 1, "...": "?" }],
    ["[import.meta.url, process.env]", ["/<root>/web/a.config.ts", { CI: "true" }]],
    ["[process.env.constructor ?? 1, Number(true)]", [1, 1]],
    [
      "[Object.freeze({ a: 1 }), defineProject({ a: 1 }), defineWorkspace([1])]",
      [{ a: 1 }, { a: 1 }, [1]],
    ],
    [
      "[merge([1], [2]), deepmerge({ a: [1] }, { a: 2 }), defineConfig([1], [2])]",
      [[1, 2], { a: 2 }, [2]],
    ],
    ["mergeConfig({ a: 1 }, { b: 2, ...other })", { a: 1, b: 2, "...": "?" }],
    ["mergeConfig({ a: 1 }, { a: other })", { a: "?" }],
    [
      "[myAssign({ a: 1 }), assigns({ a: 1 }), remerge({ a: 1 }), merged({ b: 1 }, { a: 1 }, 2)]",
      Array(4).fill({ a: 1, "...": "?" }),
    ],
    ["defineProject(() => ({ a: 1 }))", { a: 1 }],
    ["'a' + 1 + (1 + 'b') + `${2}c${'d'}`", "a11b2cd"],
    [
      "[1 === 1, 1 !== 1, 1 != 2, null == undefined, null === undefined]",
      [true, false, true, true, false],
    ],
    ["[0 || 1, 2 || 9, 0 && 9, 1 && 3, null ?? 4, undefined ?? 5, 0 ?? 9]", [1, 2, 0, 3, 4, 5, 0]],
    ["[!0, ![], {} ? 1 : 9, (() => 0) ? 1 : 9, '' ? 9 : 2]", [true, false, 1, 1, 2]],
    ["[1, , ...[2], ...other()]", [1, 2, "?"]],
    [
      "{ a: 9, ...{ a: 1, b: 9 }, b: undefined, ['c' + 1]: 2, [other]: 9, plugins: [] }",
      { a: 1, c1: 2 },
    ],
    ["{ ...other, a: 1 }", { a: 1, "...": "?" }],
    [
      "[{ a: 1 }?.a, [1, 2][1], { a: 1 }.b ?? 3, await 4, Infinity] as const",
      [1, 2, 3, 4, Infinity],
    ],
    [
      "[process.env.CI, process.env['MODE'], process.env.OTHER ?? 1, process.platform]",
      ["true", "fast", 1, "linux"],
    ],
    [
      "[path.resolve(__dirname, 'a'), join(import.meta.dirname, '../b'), dirname(__filename)]",
      ["/<root>/web/a", "/<root>/b", "/<root>/web"],
    ],
    [
      "[fileURLToPath(new URL('./a', import.meta.url)), process.cwd(), require.resolve('./a')]",
      ["/<root>/web/a", ".", "a"],
    ],
    [
      "[Number('2'), parseInt('3', 10), String(4), Boolean(''), new RegExp('a')]",
      [2, 3, "4", false, "a"],
    ],
    ["[1].concat(2, [0, 3, other]).filter(Boolean)", [1, 2, 3, "?"]],
    ["Object.assign({ a: [1], b: { c: 1 } }, { a: [2] }, { d: 3 })", { a: [2], b: { c: 1 }, d: 3 }],
    [
      "mergeConfig({ a: [1], b: { c: 1 } }, { a: [2], b: { d: 2 } }, true)",
      { a: [1, 2], b: { c: 1, d: 2 } },
    ],
    ["mergeConfig({ a: 1 }, other)", { a: 1, "...": "?" }],
    ["mergeConfig(other, { a: 1 })", { a: 1, "...": "?" }],
    ["defineConfig(({ mode = 1 }) => ({ mode }))", { mode: 1 }],
    ["withNext({ a: 1 })", { a: 1, "...": "?" }],
    ["async function () { return { a: 1 }; }", { a: 1 }],
    ["[require('./old'), require('./data.json').a, require('other')]", [{ a: 1, b: 2 }, 1, "?"]],
  ])("that exports %s means %j", async (code, data) => {
    expect(await exported(`export default ${code};`)).toEqual(data);
  });

  test.each([
    "other",
    "other.a",
    "{ a: 1 }[other]",
    "{ ...other }.a",
    "`a${other}`",
    "!other",
    "other + 1",
    "[] + 1",
    "2 ** 2",
    "other || 1",
    "other ? 1 : 2",
    "process.env.SHARD",
    "Number(other)",
    "Boolean(other)",
    "join('a', other)",
    "[1].filter(isOdd)",
    "other(() => ({ a: 1 }))",
    "other()",
    "class {}",
    "1 + {}",
    "~1",
    "[1].map(Boolean)",
    "[1].filter()",
    "[1][2].a",
    "Number([1])",
    "rejoin('a')",
    "joined('a')",
    "my.process.env.CI",
    "process.env.CI.length",
    "process.env[other]",
    "my__dirname",
    "__dirname.a",
    "my__filename",
    "__filename.a",
    "require()",
    "[1].pop()",
    "(() => { return; })()",
  ])("cannot tell %s", async (code) => {
    expect(await exported(`export default [${code}];`)).toEqual(["?"]);
  });

  test.each([
    [
      "const a = { b: 1 }; a.c = { d: [2] }; a[other] = 9; export default a",
      { b: 1, c: { d: [2] } },
    ],
    ["const a = {}; a.b = a; export default a", { b: {} }],
    ["const a = [1]; if (process.env.CI) a.push(2); else a.push(9); export default a", [1, 2]],
    [
      "let a; if (!process.env.CI) { a = 9; } else { a = 1; } if (other) a = 9; else a = 8; export default a",
      1,
    ],
    ["let a; export default a ?? 1", 1],
    ["const a = []; a.unshift(1); a.pushed(2); a.push.b(3); a.concat(4); export default a", [1]],
    ["let a = 1; a += 2; other.b = 2; a.b = 2; export default a", 1],
    ["module.exports.a = 1; module.exports = { b: 2 }; exports.c = 3", { b: 2 }],
    ["export { a }; export const a = 1; if (!a) b = 2; export default a", 1],
    ["function f() { if (false) return 9; if (true) { g(); } return 1; } export default f()", 1],
    ["const f = ([a], { b: { c } = { c: 1 } }) => [a, c]; export default f([9], {})", ["?", 1]],
    ["const f = (a = 9) => a; export default [f(0), f(other), f(undefined)]", [0, 9, 9]],
    ["const a = 1; const f = (a) => a; export default [f(2), a]", [2, 1]],
    ["const { a } = {}, { b } = 1; export default [a ?? 1, b ?? 2]", [1, 2]],
    ["const a = [1], b = {}; b.c = a; a.push(2); export default b", { c: [1] }],
    ['import process from "process"; export default process.platform', "linux"],
    ['import process from "preprocess"; export default process.platform', "?"],
    ['import process from "process-kit"; export default process.platform', "?"],
    ['import { defaults } from "my-jest"; export default defaults', "?"],
    [
      'import { configDefaults } from "vitest/config"; export default configDefaults.exclude',
      ["**/node_modules/**", "**/.git/**"],
    ],
    [
      'import { a, b } from "./data.json"; import c from "old"; export default [a, b, c]',
      [1, "?", "?"],
    ],
    [
      "function f(a, { b = 2, c = 9, ...d }) { if (a) return a + b + c; return 9; } export default f(1, { c: 3 })",
      6,
    ],
    ["const f = (a) => { other(); }; export default [f(), ((a) => a)()]", ["?", "?"]],
    [
      "const { CI, OTHER = 1 } = process.env; const { a } = other; export default [CI, OTHER, a]",
      ["true", 1, "?"],
    ],
    ["const process = { platform: 1 }; export default process.platform", 1],
    ['import process from "node:process"; export default process.env.CI', "true"],
    ["const __dirname = other(); export default __dirname", "/<root>/web"],
    ["const a = b, b = a; export default a", "?"],
    [
      'import base, { retries as n } from "../base.js"; import { b } from "./old"; export default [base, n, b]',
      [{ a: 1 }, 2, 2],
    ],
    [
      'import loop from "./loop.js"; import { defaults } from "other"; export default [loop, defaults]',
      ["?", "?"],
    ],
    [
      'import { defaultExclude, defaultInclude, other } from "vitest/config"; import { defaults } from "jest-config";\nexport default [defaultExclude[0], defaultInclude[0], defaults.testPathIgnorePatterns, other]',
      ["**/node_modules/**", expect.stringContaining("{test,spec}"), ["/node_modules/"], "?"],
    ],
    ["other()", "?"],
  ])("%s means %j", async (code, data) => {
    expect(await exported(code)).toEqual(data);
  });
});

test.each([
  [
    "a.json",
    '// Note\n{ "a": "//,]", /* "b": 1, */ "c": [1, null,], }',
    { a: "//,]", c: [1, null] },
  ],
  ["a.json", "// Nothing", {}],
  ["a.jsonc", '{ "a": "\\"/*", "b": [1,\n ] /* c\n */ } /* d', { a: '"/*', b: [1] }],
  [".c8rc", '// Note\n{ "a": 1 }', { a: 1 }],
  [".nycrc", "a: { b: c }", { a: { b: "c" } }],
  ["a.yml.cfg", "[a]\nb=c#d [e]\n\n[f g]", { a: { b: "c#d [e]\n" }, "f g": {} }],
  ["a.json.ini", "[a]\n  b = 1\n    c\n d = 2", { a: { b: "1\nc", d: "2" } }],
  ["a.yml", "", null],
  ["a.yml", "a: { <<: 1, b }\nc: !other [d]", { a: { b: null }, c: ["d"] }],
  [".nycrc", ' { "a": 1 }', { a: 1 }],
  [".eslintrc", "a: b", { a: "b" }],
  ["a.toml", "[a.b]\nc = [{ d = true }]", { a: { b: { c: [{ d: true }] } } }],
  [
    "a.cfg",
    "; Note\n[a]\nb: c = d\ne =\n  f\n  # Note\n  g\n[h]\n  i = 1\n  j = 2\n[a]\nk = 1",
    { a: { b: "c = d", e: "\nf\n\ng", k: "1" }, h: { i: "1", j: "2" } },
  ],
  ["a.yml", "a: 3.10\nb:\nc: [true]\na: 3.20\n---\nd: 1", { a: "3.20", b: null, c: [true] }],
  [
    "a.yaml",
    "a: &a { b: x, c: x }\nd: { b: y, <<: [*a] }\ne: !reference [a]",
    { a: { b: "x", c: "x" }, d: { b: "y", c: "x" }, e: { "!reference": ["a"] } },
  ],
])("%s with %j means %j", async (path, text, data) => {
  expect((await read(path, text)).data).toEqual(data);
});

const doubled = Array.from({ length: 20 }, (_, n) => `const a${n + 1} = [a${n}, a${n}];`).join("");
test.each([
  ["a.json", "{", /^Does not parse: /],
  ["a.json", `${"[".repeat(102)}${"]".repeat(102)}`, /^Nested more than 100/],
  ["a.json", " ".repeat(1_000_001), /^Longer than 1,000,000/],
  ["a.ini", "[a]\nb = 1\nc", /^Does not parse at line 3$/],
  ["a.ini", "b = 1", /^Does not parse at line 1$/],
  ["a.ini", "[a]\n= 1", /^Does not parse at line 2$/],
  ["a.toml", "a =", /^Does not parse: .+$/],
  ["a.yml", `${"[".repeat(102)}${"]".repeat(102)}`, /^Expands too far$/],
  ["a.yml", "a: 1\nb: c: d", /^Does not parse at line 2$/],
  ["a.yml", "a: &a [*a]", /^Expands too far$/],
  ["a.js", "export default {", /line 1/],
  ["a.js", "const f = () => f(); export default f();", /^Takes too many steps/],
  ["a.js", `const a0 = 1; ${doubled} export default a20;`, /^Expands too far$/],
])("%s is refused, and the reason is kept (%#)", async (path, text, problem) => {
  expect(await read(path, text)).toEqual({ problem: expect.stringMatching(problem) });
});

test.each([
  ["a.json", '{\n"b": 0,\n"a": {\n"x:b": 0,\n"b": [\n"c"\n]}}', 5, '"b": [', 6],
  ["a.toml", 'b = 0\n[a]\nbb = 0\nb = [\n"c"]', 4, "b = [", 5],
  ["a.ini", "[a]\nb = 1\n  c\n\n# Note\nd = 2", 2, "b = 1\n  c", 2],
  ["a.yml", "a:\n  b:\n    - c\n  d: 1", 2, "b:\n  - c", 3],
  ["a.js", "export default { a: {\n  b:\n    ['c'],\n} };", 2, "b:\n  ['c'],", 3],
  ["a.js", "const b = ['c'];\nexport default { a: { b } };", 1, "const b = ['c'];", 1],
])("in %s with %j, a.b stands at line %i", async (file, text, line, code, itemLine) => {
  const setting = at((await read(file, text)).settings, "a", "b");
  expect(setting.place()).toEqual({ file, line, code });
  expect(itemsOf(setting)[0].place().line).toBe(itemLine);
});

test("a long stretch is shown as its first eight lines", () => {
  const shown = (text) => placeIn("a", text, 0, text.length).code;
  expect(shown("a\n".repeat(8))).toBe("a\n".repeat(8).trim());
  expect(shown("a\n".repeat(20))).toBe(`${"a\n".repeat(8)}…`);
});

test("a switch counts as a number", () => {
  const values = [true, " On", "no", false, "2.5%", "none", null];
  expect(values.map((value) => numberOf({ value }))).toEqual([
    1,
    1,
    0,
    0,
    2.5,
    undefined,
    undefined,
  ]);
});

describe("a condition", () => {
  const KNOWN = { event: "Push", yes: true, no: false };
  const rows = (truth, all) => all.map((condition) => [condition, truth]);
  test.each([
    ...rows(true, [
      "10",
      "'false'",
      "'a b' == \"A B\"",
      "v1 == v1 || TRUE",
      "!(no)",
      "(event =~ /a/) || yes",
      "(event !~ /a/) || yes",
      "always(yes, no)",
      "${{ event == 'push' }}",
      'event != "pull"',
      "True",
      "1",
      "!no",
      "not (yes and no)",
      "yes || other",
      "yes or no and no",
      "always()",
      "success() && succeeded()",
      "and(yes, ne(1, 2))",
      "or(no, eq(1, 1))",
      "startsWith(event, 'Pu')",
    ]),
    ...rows(false, [
      "false",
      "0",
      "''",
      "no && other",
      "(yes or no) and no",
      "failure() || failed() || cancelled()",
      "startsWith(event, 'sh')",
      "event != 'push'",
    ]),
    ...rows(undefined, [
      "v1",
      "untrue",
      "falsehood",
      "yes &&",
      "yes & yes",
      "eq(other, 1)",
      "",
      "other",
      "!other",
      "yes && other",
      "no || other",
      "other == 1",
      "1 != other",
      "event =~ /a/",
      "contains(event, 'a')",
      "startsWith(other, 'a')",
      "no no",
      "vars['a']",
    ]),
  ])("%j is %s", (condition, truth) => {
    expect(holds(condition, (name) => KNOWN[name])).toBe(truth);
  });

  test("that is very long is not worked out", () => {
    expect(holds(`${"!".repeat(5_000)}true`, () => undefined)).toBeUndefined();
  });
});

test.each([
  ["^a.*b", true],
  [/A\+*[*+{]?b/i, true],
  ["c", false],
  ["[+*{]*(a)b?c?", true],
  ["a".repeat(1_000), false],
  ["(a|b)".repeat(8), false],
  ["(ab|cd)".repeat(9), undefined],
  ["(a){1}", undefined],
  ["a*b*c*", true],
  ["a*b*c*d*", undefined],
  ["(a+)+", undefined],
  ["a?".repeat(8), true],
  [`${"a?".repeat(8)}(a|b)`, undefined],
  ["^((?!c).)*$", true],
  ["a".repeat(1_001), undefined],
  ["(", undefined],
  [7, undefined],
])("the pattern %s is run only if it cannot backtrack far: %s", (pattern, matches) => {
  expect(regexMatcher(pattern)("ab")).toBe(matches);
});

test.each([
  ["**/*.ts", undefined, true],
  ["*.ts", undefined, false],
  ["", undefined, undefined],
  ["a".repeat(500), undefined, false],
  ["**/".repeat(4) + "*.ts", undefined, true],
  ["+(src)/*", undefined, true],
  ["*(ab*)", undefined, undefined],
  ["*.ts", "slashes", true],
  ["*a".repeat(6), undefined, false],
  ["*a".repeat(7), undefined, undefined],
  ["+(a|b)", undefined, undefined],
  ["$FOLDER/**", undefined, undefined],
  ["a".repeat(501), undefined, undefined],
])("the glob %s, with %s, is run likewise: %s", (glob, stars, matches) => {
  expect(globMatcher(glob, stars)("src/.a.ts")).toBe(matches);
});

test.each([
  ["web", "a/", "web/a"],
  ["web", "<rootDir>/../a", "a"],
  ["web", "a/<rootDir>", "web/a/<rootDir>"],
  ["web", "/<root>/a/b", "a/b"],
  [".", "./", "."],
])("in %s, the path %s is %s from the root", (folder, path, expected) => {
  expect(fromRoot(folder, path)).toBe(expected);
});

test.each([
  ["a!", "web/a!/b.ts", true],
  ["!a.ts", "web/a.ts", true],
  ["..", "api/a.ts", true],
  ["a", "a/b.ts", false],
  [undefined, "a", undefined],
])("in web, the pattern %s takes %s: %s", (value, path, expected) => {
  expect(pathMatcher("web", { value })(path)).toBe(expected);
});

test("a list is flat, with no entry that is empty", async () => {
  const { settings } = await read("a.yml", "a: [b, [c, ~], { d: e }]\nf: ' g , ,h'");
  expect(textsOf(at(settings, "a"))).toEqual(["b", "c"]);
  expect(textsOf({ items: splitItems(at(settings, "f"), /,/) })).toEqual(["g", "h"]);
});

test("settings mean the same in any order and layout, and otherwise with any other content", async () => {
  const meaning = async (code) =>
    meaningOf((await read("a.js", `export default ${code}`)).settings);
  expect(await meaning("{ a: [1],\nb: f('x', 2),\n}")).toBe(
    await meaning('{\nb: f("x",  2),\na: [1] }'),
  );
  const others = [
    "[1, 2]",
    "[12]",
    "12",
    "{ a: 12 }",
    "{ b: 12 }",
    "{ a: 1, b: 2 }",
    "f(1)",
    "f(2)",
  ];
  expect(new Set(await Promise.all(others.map(meaning))).size).toBe(others.length);
});

test("only whole words are switches", () => {
  const values = ["yes", "OFF", "upon", "only", "cutoff", " 3 "];
  expect(values.map((value) => numberOf({ value }))).toEqual([
    1,
    0,
    undefined,
    undefined,
    undefined,
    3,
  ]);
});

test("a place is its whole lines, less the first one's indent", () => {
  const text = "a\n  b c\n    d\n e \nf";
  expect(placeIn("x", text, 6, 15)).toEqual({ file: "x", line: 2, code: "b c\n  d\n e" });
  expect(placeIn("x", text, 0, 2)).toEqual({ file: "x", line: 1, code: "a" });
  expect(placeIn("x", "\na", 1)).toEqual({ file: "x", line: 2, code: "a" });
});

test("a config's imports are followed five deep, and one that does not parse is named", async () => {
  const link = (at) => [`${at}.js`, `import a from "./${at + 1}"; export default [a];`];
  const chain = Object.fromEntries([1, 2, 3, 4, 5, 6].map(link));
  expect((await read(...link(0), chain)).data).toEqual([[[[[["?"]]]]]]);
  const reader = readerOf(memorySnapshot({ "0.js": link(0)[1], "1.js": "(" }));
  expect(plain(await reader.settings("0.js"))).toEqual(["?"]);
  expect(await reader.settings("absent.json")).toBeUndefined();
  expect([...reader.unreadable.keys()]).toEqual(["1.js"]);
});
