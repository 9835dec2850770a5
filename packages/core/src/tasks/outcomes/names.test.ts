import { expect, test } from "vitest";
import { BRIEF, QUESTION } from "../fixtures/tasks.ts";
import { guessModule, languageOfName, projectPath } from "../module-names.ts";
import { TASK_FOLDERS, TASK_ID, taskIdFor } from "../task-places.ts";
import { declaredBy, declaredNames } from "./declared-names.ts";
import { exampleFor, isSameOutcome, typedExample } from "./make-example.ts";

test.each([
  ["src/shop/rates.py", "shop_rates", "shop.rates", "python"],
  ["api/src/shop/__init__.py", "api_src_shop", "shop", "python"],
  ["mysrc/a.python/b.py", "mysrc_a_python_b", "mysrc.a.python.b", "python"],
  ["src/café-2.mts", "café_2", "./src/café-2.mts", "typescript"],
  ["a.js/b.tsx", "a_js_b", "./a.js/b.tsx", "typescript"],
  ["a.ts/b.cjs", "a_ts_b", "./a.ts/b.cjs", "javascript"],
  ["b.jsx", "b", "./b.jsx", "javascript"],
  ["-.json", "task", "./-.json", undefined],
])("%s has the task %s and the module %s", (path, id, module, language) => {
  expect([taskIdFor(path), guessModule(path, language), languageOfName(path)]).toEqual([
    id,
    module,
    language,
  ]);
});

test("a long path gives an id of its last 80 units, with no half of a letter", () => {
  expect(taskIdFor(`a${"b".repeat(80)}.py`)).toBe("b".repeat(80));
  expect(taskIdFor(`𝒜${"b".repeat(79)}.py`)).toBe("b".repeat(79));
});

test("an id is safe as a file's name and in a command", () => {
  const ids = ["a", "_é.1-b", "a".repeat(100)];
  expect(
    [...ids, "", "-a", "a b", "a/b", "a".repeat(101)].filter((id) => TASK_ID.test(id)),
  ).toEqual(ids);
});

test("tasks are looked for in Proctor's folders, and then in qikly's", () => {
  expect(TASK_FOLDERS).toEqual([".proctor/tasks", "proctor-tasks", "inputs_private/config/tasks"]);
});

test.each([
  [".\\a//b/", "a/b"],
  ["./", "."],
  ["ab:c", "ab:c"],
  ["/a", undefined],
  ["C:\\a", undefined],
  ["a/../b", undefined],
  ["a\tb", undefined],
])("the path %j is %j in the project", (typed, path) => expect(projectPath(typed)).toBe(path));

test.each([
  ["fee(minutes)", "fee", false, false],
  ["@cache\n  # why\nasync def rate(day)", "rate", false, true],
  ["export default async function load()", "load", true, true],
  ["export default function(a)", "default", true, false],
  ["export default class{}", "default", true, false],
  ["export async function* rows()", "rows", false, false],
  ["export const load = async () =>", "load", false, true],
  ["const load: () => Promise<void>", "load", false, true],
  ["function wait(on: Promise<void>)", "wait", false, false],
])("%j declares %s", (signature, name, isDefault, isAsync) =>
  expect(declaredBy(signature)).toEqual({ name, isDefault, isAsync }),
);

test("what declares no name is passed over", () => {
  expect([...declaredNames(["", "(a)", "@cache", "f()"]).keys()]).toEqual(["f"]);
});

const importsFor = (value, changes = {}) =>
  exampleFor({ ...QUESTION, ...changes }, { kind: "returns", value })
    .call.imports.slice(1)
    .map(({ name, module }) => `${name} from ${module}`);
const calling = (module, setup = []) => ({
  call: { ...QUESTION.call, imports: [{ module, name: "fee", as: "fee" }], setup },
});

test.each([
  [
    "[Counter(), Fraction(1), Path('a'), UUID(b'')]",
    {},
    ["Counter from collections", "Fraction from fractions", "Path from pathlib", "UUID from uuid"],
  ],
  ["[fee(1), len(Zone), Zone]", {}, ["Zone from parking"]],
  [
    "[low, high, open, top]",
    calling("parking", ["open()", "low, high = top"]),
    ["open from parking", "top from parking"],
  ],
  ["Zone", { path: "lib/city/parking.py", ...calling("city.parking") }, ["Zone from city.parking"]],
  ["Zone", { path: "lib/parking.py", ...calling("king") }, ["Zone from lib.parking"]],
  ["[new Map(), Path]", { path: "a.ts", language: "typescript" }, ["Path from ./a.ts"]],
  ["Zone", { outcomes: [QUESTION.outcomes[0], { kind: "returns", value: "Zone" }] }, []],
])("the answer %s brings only the imports that its call lacks (%#)", (value, changes, imports) => {
  expect(importsFor(value, changes)).toEqual(imports);
});

test("two outcomes are the same only in every part", () => {
  const raises = { kind: "raises", error: "E" };
  const all = [
    { kind: "returns", value: "E" },
    { kind: "returns", value: "1" },
    raises,
    { ...raises, error: "F" },
    { ...raises, message: "m" },
    { ...raises, isAny: true },
  ];
  for (const one of all)
    expect(all.filter((other) => isSameOutcome({ ...one }, other))).toEqual([one]);
});

test("a typed example has an id of its own, and has to call something of the module", () => {
  const scope = { ...BRIEF, declared: declaredNames(BRIEF.signatures) };
  const ids = ["fee(1) returns 0", "fee(2) returns 0", "fee(1) returns 5"].map(
    (text) => typedExample(text, scope).id,
  );
  expect(new Set(ids).size).toBe(3);
  expect(ids[0]).toMatch(/^[\da-f]{12}$/);
  expect(typedExample("(1) returns 1", scope)).toBeUndefined();
  expect(typedExample("rate(1).cents returns 1", scope).call).toMatchObject({
    expression: "rate(1).cents",
    setup: [],
  });
});
