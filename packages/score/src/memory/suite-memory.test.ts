import { describe, expect, onTestFinished, test, vi } from "vitest";
import { groupFacts, loadOf, testFacts } from "../fixtures/baselines.ts";
import { shop, shortNames } from "../fixtures/shop.ts";
import { routeIn } from "./registrations.ts";
import { outlineOf } from "./statements.ts";
import { SuiteMemory } from "./suite-memory.ts";

const ALL = ["taxed", "rounded", "low", "least"];

async function open(project, { options = {}, ...part } = {}) {
  const run = await project.open({ slowMs: 0, ...part });
  return { ...run, memory: new SuiteMemory(run.store, run.bench, run.inputs, options) };
}

async function remember(project, part) {
  const run = await open(project, part);
  return { ...run, stamps: await run.memory.remember(run.baseline) };
}

const recall = async (project, part) => (await open(project, part)).memory.recall();

function toRun({ groups }) {
  const recalled = shortNames(groups.get("suite")?.tests ?? []);
  return ALL.filter((name) => !recalled.includes(name));
}

function passDays(days) {
  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(Date.now() + days * 24 * 60 * 60 * 1000);
}

const TAXED = ["prices.py", "n * RATE", "RATE * n"];
const ROUNDED = ["prices.py", "n // 10", "n // 11"];
const ROUTES = {
  "api.py": '@app.get("/orders/{id}")\ndef order(id):\n    return id + 1\n',
};

describe("after an edit, a slow suite runs", () => {
  test.each([
    ["nothing for prose", ["README.md", "A", "The"], []],
    ["the tests that ran a function", TAXED, ["taxed"]],
    ["the tests that use a constant through their code", ["prices.py", "= 2", "= 4"], ["taxed"]],
    ["the tests that name a constant", ["stock.py", "= 3", "= 4"], ["least"]],
    ["all of an edited test file", ["test_stock.py", "(1)", "(2)"], ["low", "least"]],
    ["everything for data", ["data.csv", "1", "3"], ALL],
    [
      "the tests of a file that imports an edited one",
      ["test_stock.py", "(1)", "(2)"],
      ALL,
      { files: { "test_prices.py": "import test_stock\n" } },
    ],
    [
      "everything for what a helper names",
      ["prices.py", "= 2", "= 4"],
      ALL,
      { files: { "conftest.py": "from prices import RATE\n" } },
    ],
    [
      "a test that names a constant under another name",
      ["stock.py", "= 3", "= 4"],
      ["low", "least"],
      {
        files: {
          "test_stock.py":
            "from stock import LEAST  as L\n\ndef test_low():\n    pass\n\ndef test_least():\n    assert L\n",
        },
      },
    ],
    [
      "everything for a function that runs on import",
      ROUNDED,
      ALL,
      { facts: (sites) => ({ group: { loads: [loadOf(null, sites("rounded"))] } }) },
    ],
    [
      "everything for a function that runs only for the first test",
      ROUNDED,
      ALL,
      { facts: (sites) => ({ rounded: { varying: sites("rounded") } }) },
    ],
    [
      "all of a file whose loading ran the function",
      ROUNDED,
      ["rounded", "low", "least"],
      { facts: (sites) => ({ group: { loads: [loadOf("test_stock.py", sites("rounded"))] } }) },
    ],
    [
      "all of a file that needs its order",
      TAXED,
      ["taxed", "rounded"],
      { facts: () => ({ rounded: { passesReversed: false }, low: { passesReversed: false } }) },
    ],
    [
      "entangled files together",
      TAXED,
      ALL,
      { facts: () => ({ group: { entangled: ["test_prices.py", "test_stock.py"] } }) },
    ],
    [
      "everything where order matters across files",
      TAXED,
      ALL,
      { facts: () => ({ group: { orderMatters: true } }) },
    ],
    [
      "the whole group under a runner that keeps state",
      TAXED,
      ALL,
      { runner: { keepsState: true } },
    ],
    [
      "for a route, the tests that run no function",
      ["api.py", "get", "put"],
      ["least"],
      { files: ROUTES },
    ],
    [
      "for a route, also the files that reach it",
      ["api.py", "get", "put"],
      ["taxed", "rounded", "least"],
      { files: ROUTES, facts: (sites) => ({ taxed: { reached: sites("order") } }) },
    ],
    [
      "for a route, also the files that name its path",
      ["api.py", "get", "put"],
      ["taxed", "rounded", "least"],
      { files: { ...ROUTES, "test_prices.py": 'URL = "/orders/1"\n' } },
    ],
  ])("%s", async (_, edit, expected, { files, ...part } = {}) => {
    const project = shop(files);
    await remember(project, part);
    project.edit(...edit);
    expect(toRun(await recall(project, part))).toEqual(expected);
  });
});

test("a recalled test reaches the same faults, wherever they now stand", async () => {
  const project = shop();
  const facts = (sites) => ({
    low: { varying: sites("is_low") },
    group: { loads: [loadOf(null, sites("LEAST"), { beyondReload: false })], loopSteps: 3 },
  });
  await remember(project, { facts });
  project.edit("prices.py", "def taxed", "def first(n):\n    return n + 1\n\ndef taxed");
  const { memory, baseline } = await open(project, { facts });
  const [{ tests, ...group }] = baseline.facts;
  expect((await memory.recall()).groups.get("suite")).toMatchObject({
    ...group,
    tests: tests.map((each) => ({ ...each, isRecalled: true })),
  });
});

test("a record serves only the same runner and paths, and ends once the suite is quick", async () => {
  const project = shop();
  await remember(project);
  expect(toRun(await recall(project, { version: "10" }))).toEqual(ALL);
  expect(await recall(project, { testPaths: ["test_stock.py"] })).toBeUndefined();
  expect(await recall(project, { options: { paths: ["stock.py"] } })).toBeUndefined();
  expect((await remember(project, { slowMs: 20_000 })).stamps).toBeUndefined();
  expect(await recall(project)).toBeUndefined();
});

test("nothing is recorded of a group that ran only once, or while a file was being edited", async () => {
  const project = shop();
  await remember(project, { facts: () => ({ group: { isCursory: true } }) });
  expect(await recall(project)).toBeUndefined();
  const { memory, baseline } = await open(project);
  project.write({ "data.csv": null });
  await memory.remember(baseline);
  expect(await recall(project)).toBeUndefined();
});

test("the whole suite runs once a week, however many runs recalled it, but not for a change", async () => {
  const project = shop();
  await remember(project);
  passDays(6.9);
  expect(toRun(await recall(project))).toEqual([]);
  await remember(project, { facts: () => ({ low: { isRecalled: true } }) });
  passDays(0.2);
  expect(toRun(await recall(project))).toEqual(ALL);
  expect(toRun(await recall(project, { options: { base: "main" } }))).toEqual([]);
});

test("a flaky test is remembered for 30 days from when it was found", async () => {
  const project = shop();
  const first = await remember(project, { facts: () => ({ taxed: { flaky: true } }) });
  first.testNamed("low").flaky = true;
  first.memory.rememberFlaky(first.baseline);
  passDays(29.9);
  expect((await recall(project)).flaky).toEqual(["test_prices.py#0", "test_stock.py#0"]);
  await remember(project);
  passDays(0.2);
  expect((await recall(project)).flaky).toEqual([]);
  const last = await remember(project, {
    facts: () => ({ low: { flaky: true, isRecalled: true } }),
  });
  expect(last.testNamed("low").flaky).toBe(false);
});

test("the record is written again only when a further test has proved flaky", async () => {
  const { memory, baseline, store } = await remember(shop(), {
    facts: () => ({ low: { flaky: true } }),
  });
  const [record] = store.records.values();
  memory.rememberFlaky(baseline);
  expect([...store.records.values()][0]).toBe(record);
});

test("what a group needs in order to pass is recalled with it", async () => {
  const project = shop();
  const group = { needsNewRunner: true, orderMatters: true, entangled: ["test_stock.py"] };
  const part = { runner: { keepsState: true }, facts: () => ({ group }) };
  await remember(project, part);
  expect((await recall(project, part)).groups.get("suite")).toMatchObject({
    ...group,
    isCursory: false,
  });
});

test("a file of any name that holds tests counts for them alone", async () => {
  const project = shop({ "docs/checks.py": "def test_low():\n    assert 1\n" });
  const part = { facts: () => ({ low: { file: "docs/checks.py" } }) };
  await remember(project, part);
  project.edit("docs/checks.py", "1", "2");
  expect(toRun(await recall(project, part))).toEqual(["low"]);
});

test("a flaky test stays so through an edit of its neighbour, but not of itself", async () => {
  const project = shop();
  await remember(project, { facts: () => ({ taxed: { flaky: true }, rounded: { flaky: true } }) });
  project.edit("test_prices.py", "(25)", "(26)");
  expect((await recall(project)).flaky).toEqual([]);
  const { baseline } = await remember(project);
  expect(shortNames([...baseline.tests.values()].filter(({ flaky }) => flaky))).toEqual(["taxed"]);
});

test("a recalled file is given up once its tests have moved", async () => {
  const project = shop();
  const { baseline } = await remember(project);
  const recalled = await recall(project);
  const [taxed, rounded, low] = baseline.facts[0].tests;
  const now = (...tests) => recalled.withoutMoved([groupFacts(tests)]);
  expect(now(rounded, { ...taxed, isRecalled: true }, low)).toBeUndefined();
  const moved = now({ ...taxed, isRecalled: true }, { ...rounded, name: "test_taxed[2]" }, low);
  expect(toRun(moved)).toEqual(["taxed", "rounded"]);
});

test.each([
  ["middleware", "@app.middleware\ndef added(n):\n    return n + 1\n", [true, true]],
  ["route", '@app.get("/new")\ndef added(n):\n    return n + 1\n', [true, false]],
  [
    "decorated function that is named",
    "@cache\ndef added(n):\n    return n + 1\n\ndef user():\n    return added(2)\n",
    [true, false],
  ],
  ["plain function", "def added(n):\n    return n + 1\n", [false, false]],
])(
  "whether tests that were not run may meet a new %s, before and after one reaches it",
  async (_, text, expected) => {
    const project = shop(ROUTES);
    await remember(project);
    project.write({ "more.py": text });
    const { memory, sites } = await open(project);
    const recalled = await memory.recall();
    const missesWith = (reached) =>
      recalled.missesNewCode([groupFacts([testFacts("a#0", { reached })])]);
    expect([missesWith(sites("taxed")), missesWith(sites("added"))]).toEqual(expected);
  },
);

test.each([
  ["the tests that use it", () => ({}), ["taxed"]],
  [
    "those and the ones that run it",
    (sites) => ({ low: { reached: sites("RATE") } }),
    ["taxed", "low"],
  ],
  [
    "all of a file that needs its order",
    () => ({ rounded: { passesReversed: false } }),
    ["taxed", "rounded"],
  ],
  ["entangled files", () => ({ group: { entangled: ["test_prices.py", "test_stock.py"] } }), ALL],
  ["any test where order matters", () => ({ group: { orderMatters: true } }), undefined],
  [
    "any test where the first to come uses it for all",
    (sites) => ({ taxed: { varying: sites("taxed") } }),
    undefined,
  ],
])("a fault in a constant is for %s", async (_, part, expected) => {
  const facts = (sites) => ({
    ...part(sites),
    group: { loads: [loadOf(null, sites("RATE"))], ...part(sites).group },
  });
  const { baseline, sites } = await remember(shop(), { facts });
  expect(shortNames(baseline.reach.get(sites("RATE")[0]).usedBy)).toEqual(expected);
});

test.each([
  ['@app.get("/orders/{id}/lines")', ["orders", "lines"]],
  ["app.get('/orders/:id', show)", ["orders"]],
  ['@app.route("/<int:id>")', ["user"]],
  ['@app.middleware("http")', undefined],
])("a request for %s in user-routes has the words %j", (statement, expected) => {
  expect(routeIn("api/user-routes.py", statement)).toEqual(expected);
});

test.each([
  ["a.py", "import os.path, json as j", [["os"], ["j"]]],
  ["a.py", '"""Doc."""\n__all__ = ["a"]\na: int = 1\nb.c = 2\nrun()', [["a"], [], []]],
  ["a.py", "from b import *\n@wrap\nclass A:\n    pass", [[], ["A", "decorated"]]],
  [
    "a.ts",
    'import "./b";\nimport c, { d as e } from "./c";\nexport { e as f };',
    [[], ["c"], ["e"], ["f"]],
  ],
  [
    "a.ts",
    "export type T = 1;\nconst a: T = 1, { b: c } = d;\nfunction f() {}",
    [["a", "b", "c"], ["f"]],
  ],
  [
    "cart/index.ts",
    "@wrap\nclass A {}\nclass B {}\nexport default 1;",
    [["A", "decorated"], ["B"], ["cart"]],
  ],
  ["a.py", "def (", undefined],
  ["a.ts", "const (", undefined],
])("the statements of %s holding %j bind %j", async (path, text, expected) => {
  const outline = await outlineOf(path, text);
  expect(
    outline?.statements.map(({ names, isDecorated }) =>
      isDecorated ? [...names, "decorated"] : names,
    ),
  ).toEqual(expected);
});
