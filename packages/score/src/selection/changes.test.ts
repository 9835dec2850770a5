import { describe, expect, test } from "vitest";
import { loadOf } from "../fixtures/baselines.ts";
import { shop } from "../fixtures/shop.ts";
import { sampleProject } from "../testing/sample-project.ts";
import { changedTests } from "./changed-tests.ts";
import { concernsChange } from "./reached-by-change.ts";
import { readChange, readLatestChange } from "./read-change.ts";
import { changedFirst, shuffled } from "./sample.ts";
import { isInShard } from "./shard.ts";
import { testSettingsIn } from "./test-settings.ts";
import { withinBudget } from "./within-budget.ts";

const PYTHON = {
  path: "test_a.py",
  text: "import a\n\nN = 1\n\ndef make():\n    return 2\n\n@mark(3)\ndef test_one():\n    assert 4\n\nclass TestA:\n    def test_one_more(self):\n        assert 5  # Why.\n",
  names: ["test_one[x::y]", "TestA::test_one_more"],
};
const SCRIPT = {
  path: "a.test.ts",
  text: 'import { a } from "./a";\nimport "./setup";\ndescribe("a", () => {\n  beforeEach(() => limit(1));\n  it("adds", () => a(2));\n  test.each([3])(`takes %i`, () => a());\n  xit(title, () => a(4));\n});\nretest("b", 5);\n',
  names: ["a > adds", "a > takes 3"],
};

test.each([
  ["a body", PYTHON, "4", "6", [true, false]],
  ["a decorator", PYTHON, "3", "6", [true, false]],
  ["a method", PYTHON, "5", "6", [false, true]],
  ["a helper", PYTHON, "2", "6", [true, true]],
  ["a constant", PYTHON, "N = 1", "N = 6", [true, true]],
  ["something that does not parse", PYTHON, "N = 1", "N = (", [true, true]],
  ["an import", PYTHON, "import a", "import a, b", undefined],
  ["a comment and spacing outside tests", PYTHON, "N = 1", "N  =  1 # Why.", undefined],
  ["line ends", PYTHON, /\n/g, "\r\n", undefined],
  ["a body", SCRIPT, "a(2)", "a(6)", [true, false]],
  ["a table", SCRIPT, "[3]", "[6]", [false, true]],
  ["a test whose title is computed", SCRIPT, "a(4)", "a(6)", [true, true]],
  [
    "a call that declares no test",
    { ...SCRIPT, text: "test.use = 1;\ntest.slow();" },
    "slow",
    "fail",
    [true, true],
  ],
  ["a hook", SCRIPT, "limit(1)", "limit(6)", [true, true]],
  ["a last statement", SCRIPT, "5", "6", [true, true]],
  ["an import for its effect", SCRIPT, "./setup", "./other", [true, true]],
  ["an import of names, and a comment", SCRIPT, "{ a }", "{ a, b } /* Why. */", undefined],
  ["data", { path: "tests/a.csv", text: "1", names: ["any"] }, "1", "2", [true]],
])(
  "an edit of %s counts for the right tests (%#)",
  async (_, { path, text, names }, from, to, expected) => {
    const { before, after } = await changedTests(path, text, text.replace(from, to));
    expect([before, after].map((picks) => picks && names.map(picks))).toEqual([expected, expected]);
  },
);

test("an added test counts only after the change", async () => {
  const { path, text } = SCRIPT;
  const { before, after } = await changedTests(path, text, `${text}test("new", run);`);
  expect([before, ["new", "net"].map(after)]).toEqual([undefined, [true, false]]);
});

test.each([
  ["api/.pytest.ini", "[pytest]\n a = 1", "[pytest]a=1"],
  ["pytest.toml", "a", "a"],
  ["jest.config.cjs", "a: 1,\nb: 2", "a:1,b:2"],
  ["pyproject.toml", "[a]\nb=1\n[tool.pytest.x]\r\nc=2\n\nd=3\n[e]\nf=4", "[tool.pytest.x]c=2d=3"],
  ["tox.ini", "x=[pytest]\n[pytest]\nc=2", "[pytest]c=2"],
  ["setup.cfg", "[flake8]\nc=2", undefined],
  [
    "package.json",
    '{\n  "test:unit" : "a",\n  "b": 1,\n  "jest" : {\n    "c": 2\n  },\n  "d": {\n  }\n}',
    '"test:unit":"a",,"jest":{"c":2}',
  ],
  ["package.json", '{"test":"a"\n,"jest":{\n}}', '"test":"a","jest":{}'],
  ["vite.config.ts", "latest: 1, test: {\n a: 2 }", "test:{a:2}"],
  ["proctor.yaml", "projects:\n  test: a\ntest: b\nsetup: c", "test:b"],
  ["my.jest.config.js", "a", undefined],
  ["pytest.ini.bak", "a", undefined],
  ["old-package.json", '"test": "a"', undefined],
])("in %s, the part of %j that says which tests run is %j", (path, text, expected) => {
  expect(testSettingsIn(path, text)).toBe(expected);
});

test("a change touches added and edited lines, and all of a new file", async () => {
  const lines = (...words) => `${words.join("\n")}\n`;
  const kept = Array.from({ length: 10 }, (_, index) => `k${index}`);
  const project = sampleProject({
    "a[1].py": lines(...kept, "a", "b", "c", "d"),
    "a1.py": "a",
    "gone.py": "a",
  });
  expect(await readLatestChange(project.root, new Set())).toBeUndefined();
  project.commit();
  project.write({ "a[1].py": lines(...kept, "A", "B", "c", "d"), "a1.py": "b", "gone.py": null });
  project.commit();
  project.write({ "a[1].py": lines(...kept.slice(1), "A", "B", "c", "d", "e"), "new.py": "a" });
  const sources = new Set(["a[1].py", "new.py"]);
  const at = (path, first, last = first) => ({
    file: { path },
    location: { start: { line: first }, end: { line: last } },
  });
  const touched = ({ touches }) =>
    Array.from({ length: 15 }, (_, line) => line + 1).filter((line) =>
      touches(at("a[1].py", line)),
    );

  const latest = await readLatestChange(project.root, sources);
  expect(latest.paths).toEqual(new Set(["new.py", "a1.py", "a[1].py", "gone.py"]));
  expect(touched(latest)).toEqual([10, 11, 14]);
  expect(
    [at("a[1].py", 9, 12), at("new.py", 9), at("other.py", 10)].map((it) => latest.touches(it)),
  ).toEqual([true, true, false]);
  expect(touched(await readChange(project.root, "main", sources))).toEqual([14]);
  await expect(readChange(project.root, "--all", sources)).rejects.toMatchObject({
    failure: {
      kind: "bad-usage",
      message: "--all is not a commit that shares history with this one.",
      advice: expect.stringContaining("shallow clone"),
    },
  });
});

describe("a change concerns", () => {
  const NAMES = ["RATE", "taxed", "rounded", "LEAST", "is_low", "spare"];
  const addsTest = (files) => ({
    "test_stock.py": files["test_stock.py"].split("\ndef test_least")[0],
  });
  const loading = (file) => (sites) => ({
    group: { loads: [loadOf(file, sites("RATE", "LEAST"))] },
  });

  test.each([
    [
      "the lines that it edits",
      (files) => ({ "prices.py": files["prices.py"].replace("// 10", "// 9") }),
      undefined,
      ["rounded"],
    ],
    ["what a new test file reaches", () => ({ "test_stock.py": null }), undefined, ["is_low"]],
    [
      "what a new test reaches, and not its neighbours' lines",
      addsTest,
      (sites) => ({ least: { reached: sites("spare") } }),
      ["spare"],
    ],
    ["what runs as a changed file loads", addsTest, loading("test_stock.py"), ["RATE", "LEAST"]],
    ["nothing that runs as another file loads", addsTest, loading("test_prices.py"), []],
    ["the constants of the modules that a changed test names", addsTest, loading(null), ["LEAST"]],
    [
      "all that is reached by the users of a new helper",
      () => ({ "conftest.py": null }),
      undefined,
      ["taxed", "rounded", "is_low"],
    ],
    [
      "every line, where it changes which tests run",
      () => ({ "pyproject.toml": "[tool.pytest]" }),
      undefined,
      NAMES,
    ],
    [
      "no line, where it changes another tool's settings",
      () => ({ "pyproject.toml": "[tool.ruff]" }),
      undefined,
      [],
    ],
  ])("%s", async (_, atBase, facts, expected) => {
    expect(await concerned(atBase, facts, true)).toEqual(expected);
  });

  test("every line once a test changes, where nothing shows what tests reach", async () => {
    expect(await concerned(addsTest, undefined, false)).toEqual(NAMES);
    expect(await concerned(() => ({ "prices.py": null }), undefined, false)).toEqual(
      NAMES.slice(0, 3),
    );
  });

  async function concerned(atBase, facts, isWarm) {
    const project = shop({ "conftest.py": "LOUD = True\n" });
    const now = { ...project.files };
    project.write(atBase(now));
    project.commit();
    project.write(now);
    const { bench, baseline, faultIn } = await project.open({ facts });
    const change = await readChange(project.root, "HEAD", new Set(bench.files.keys()));
    const concerns = await concernsChange(change, bench, isWarm ? baseline : undefined);
    return NAMES.filter((name) => concerns(faultIn(name)));
  }
});

describe("of 300 faults", () => {
  const faults = Array.from({ length: 300 }, (_, index) => ({ id: `${index}` }));

  test("the order of a sample depends on the seed, and not on the other faults", () => {
    const order = shuffled(faults);
    const isEven = ({ id }) => id % 2 === 0;
    expect(new Set(order)).toEqual(new Set(faults));
    expect(shuffled(faults.filter(isEven).toReversed(), "0")).toEqual(order.filter(isEven));
    expect(shuffled(faults, "1")).not.toEqual(order);
    expect(changedFirst(faults.slice(0, 4), isEven).map(({ id }) => id)).toEqual([
      "0",
      "2",
      "1",
      "3",
    ]);
  });

  test("each is in one shard, and the shards are about equal", () => {
    const shards = [1, 2, 3].map((index) =>
      faults.filter((it) => isInShard(it, { index, count: 3 })),
    );
    expect(shards.flat().toSorted((a, b) => a.id - b.id)).toEqual(faults);
    for (const { length } of shards) expect(length).toBeGreaterThan(75);
  });
});

test.each([
  [
    "is one round, in the given order, where all fits",
    { count: 100, mostMs: 10, ms: 10 },
    [100],
    0,
  ],
  [
    "starts with a quarter of the time, and grows fourfold at most",
    { count: 100, mostMs: 50, ms: 1 },
    [5, 20, 75],
    99,
  ],
  [
    "leaves a margin where not all will fit",
    { count: 500, mostMs: 10, ms: 10 },
    [25, 52, 16, 4, 2],
    499,
  ],
  ["has one round however little time there is", { count: 9, mostMs: 5000, ms: 5000 }, [2], 8],
])("work within a budget %s", async (_, { count, mostMs, ms }, sizes, first) => {
  const rounds = [];
  await withinBudget({
    items: Array.from({ length: count }, (_item, index) => index),
    prioritize: async (items) => items.toReversed(),
    mostMs: () => mostMs,
    leastRound: 2,
    doRound: async (round) => void rounds.push(round),
    msLeft: () => 1000 - ms * rounds.flat().length,
  });
  expect([rounds.map(({ length }) => length), rounds[0][0]]).toEqual([sizes, first]);
});
