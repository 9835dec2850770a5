import { describe, expect, test } from "vitest";
import { memorySnapshot } from "../../../testing/memory-change.ts";
import { holds } from "./condition.ts";
import { globMatcher, regexMatcher } from "./patterns.ts";
import { readerOf } from "./reader.ts";
import { at, itemsOf, numberOf, placeIn } from "./setting.ts";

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
  ["*.ts", "slashes", true],
  ["*a".repeat(6), undefined, false],
  ["*a".repeat(7), undefined, undefined],
  ["+(a|b)", undefined, undefined],
  ["$FOLDER/**", undefined, undefined],
  ["a".repeat(501), undefined, undefined],
])("the glob %s, with %s, is run likewise: %s", (glob, stars, matches) => {
  expect(globMatcher(glob, stars)("src/.a.ts")).toBe(matches);
});
