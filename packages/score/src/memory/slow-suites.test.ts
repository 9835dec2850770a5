import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sampleProject } from "../testing/sample-project.ts";
import { verdictsOf } from "../testing/verdicts.ts";

const SLOW = { "proctor.yaml": "score:\n  slowSuite: 0.001" };
const RATES =
  "LIMIT = 10\n\ndef tax(n):\n    return n * 2\n\ndef is_big(n):\n    return n > LIMIT\n";
const TESTS =
  "import rates\n\ndef test_tax():\n    assert rates.tax(3) == 6\n\ndef test_big():\n    assert rates.is_big(50)\n";

/** Gives the names of the tests that ran since it was last asked. */
function testLog() {
  const folder = mkdtempSync(join(tmpdir(), "test-log-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "ran");
  writeFileSync(path, "");
  const runs = () => readFileSync(path, "utf8").split("\n").filter(Boolean);
  function take() {
    const names = new Set(runs());
    writeFileSync(path, "");
    return [...names].sort((a, b) => a.localeCompare(b));
  }
  return { path, runs, take };
}

async function scoredService(files = {}) {
  const log = testLog();
  const project = sampleProject({
    ...SLOW,
    "rates.py": RATES,
    "labels.py": "def shout(text):\n    return text.upper()\n",
    "conftest.py": `import labels, rates\n\ndef pytest_runtest_setup(item):\n    with open("${log.path}", "a") as log:\n        log.write(item.name + "\\n")\n`,
    "test_rates.py": TESTS,
    "test_labels.py": "import labels\n\ndef test_shout():\n    assert labels.shout('a') == 'A'\n",
    ...files,
  });
  project.commit();
  const score = (options) => project.score({ cache: true, workers: 2, ...options });
  const first = await score();
  log.take();
  return { project, score, first, ran: log.take };
}

test("later runs of a slow suite run only the tests that a change affects, and give a whole run's verdicts", async () => {
  const { project, score, first, ran } = await scoredService();
  expect(verdictsOf(await score())).toEqual(verdictsOf(first));
  expect(ran()).toEqual([]);

  const steps = [
    [{ "rates.py": `# A note\nimport math\n${RATES}` }, []],
    [{ "rates.py": RATES.replace("n * 2", "n + n") }, ["test_tax"]],
    [{ "rates.py": RATES.replace("n * 2", "n + n").replace("10", "49") }, ["test_big"]],
    [
      {
        "test_rates.py": TESTS.replace(
          "\ndef",
          "\ndef test_small():\n    assert not rates.is_big(49)\n\ndef",
        ),
      },
      ["test_big", "test_small", "test_tax"],
    ],
    [{ "test_labels.py": null }, []],
    [{ "data.json": "{}" }, ["test_big", "test_small", "test_tax"]],
  ];
  for (const [files, expected] of steps.slice(0, -1)) {
    project.write(files);
    await score();
    expect(ran(), JSON.stringify(files)).toEqual(expected);
  }
  const recalled = await score();
  expect(recalled.proctor.recalledTests).toBe(3);
  const [files, expected] = steps.at(-1);
  project.write(files);
  const whole = await score();
  expect([ran(), whole.proctor.reused]).toEqual([expected, 0]);
  expect(verdictsOf(recalled)).toEqual(verdictsOf(whole));
});

test("a change that breaks a test is red, without the rest being run", async () => {
  const { project, score, ran } = await scoredService();
  project.write({ "rates.py": RATES.replace("n * 2", "n * 3") });
  await expect(score({ base: "HEAD" })).rejects.toMatchObject({
    failure: { kind: "red-baseline", details: [expect.stringContaining("test_tax")] },
  });
  expect(ran()).not.toContain("test_shout");
});

test("a constant concerns a change of tests only if one of them uses it, or may have", async () => {
  const { project, score } = await scoredService();
  async function limitAfter(text) {
    project.write({ "test_rates.py": text });
    const { mutants } = (await score({ base: "HEAD" })).files["rates.py"];
    return mutants.find(({ location }) => location.start.line === 1).status;
  }
  const plus = (check) => `${TESTS}\ndef test_more():\n    assert ${check}\n`;
  expect(await limitAfter(plus("rates.tax(4) == 8"))).toBe("Pending");
  expect(await limitAfter(plus("rates.is_big(11)"))).toBe("Killed");
  expect(await limitAfter(plus("rates.LIMIT == 10"))).toBe("Killed");
  expect(await limitAfter(TESTS.replace("rates.tax(3) == 6", "rates.tax(3)"))).toBe("Survived");
});

test("a missed fault in a constant that one file uses costs one run of its tests", async () => {
  const log = testLog();
  await scoredService({
    "test_rates.py": `import rates\n\ndef test_logged():\n    with open("${log.path}", "a") as log:\n        print(rates.LIMIT, file=log)\n`,
  });
  expect(log.runs().filter((limit) => limit !== "10")).toEqual(["11"]);
});

test("a new function that something else may call has the whole suite run", async () => {
  const hooks =
    "HOOKS = []\n\ndef shout(text):\n    for hook in HOOKS:\n        text = hook(text)\n    return text.upper()\n";
  const { project, score } = await scoredService({ "labels.py": hooks });
  project.write({
    "labels.py": `${hooks}\n@HOOKS.append\ndef twice(text):\n    return text[:1 + 0]\n`,
  });
  const { mutants } = (await score({ base: "HEAD" })).files["labels.py"];
  const statuses = mutants
    .filter(({ enclosing }) => enclosing === "twice")
    .map(({ status }) => status);
  expect(statuses).toContain("Killed");
  expect(statuses).not.toContain("NoCoverage");
});

const ROUTER =
  "ROUTES = {}\n\ndef route(path, most):\n    return lambda work: ROUTES.update({path: (most, work)})\n\ndef call(path, n):\n    most, work = ROUTES[path]\n    return work(n) if n <= most else None\n";
const SHOP = {
  "router.py": ROUTER,
  "views.py":
    'from router import route\n\n@route("/orders", most=9)\ndef orders(n):\n    return n * 3\n',
  "shop.py": "import views\nfrom router import call\n",
  "test_orders.py": 'from shop import call\n\ndef test_ok():\n    assert call("/orders", 2) == 6\n',
  "test_limits.py":
    'from shop import call\n\ndef test_refused():\n    assert call("/orders", 10) is None\n',
};
const HOOKS = {
  "bus.py":
    "HOOKS = []\n\ndef emit(n):\n    for hook in HOOKS:\n        n = hook(n)\n    return n\n",
  "hooks.py":
    "from bus import HOOKS\n\n@HOOKS.append\ndef plus(n):\n    return n + 1\n\n@HOOKS.append\ndef times(n):\n    return n * 2\n",
  "main.py":
    'import hooks\nfrom bus import emit\n\ndef run(n):\n    return """a\n\nb""" * emit(n - 1)\n',
  "test_main.py": 'from main import run\n\ndef test_run():\n    assert run(1) == "a\\n\\nb" * 2\n',
};
const [HEAD, PLUS, TIMES] = HOOKS["hooks.py"].split("\n\n");

test.each([
  [
    "a route's limit, for a request that it refuses",
    SHOP,
    { "views.py": SHOP["views.py"].replace("9", "10") },
  ],
  [
    "an import that is there for its effect",
    HOOKS,
    { "main.py": HOOKS["main.py"].replace("import hooks", "") },
  ],
  ["the order of hooks", HOOKS, { "hooks.py": [HEAD, TIMES, PLUS].join("\n\n") }],
  ["a blank line in a string", HOOKS, { "main.py": HOOKS["main.py"].replace("a\n\nb", "a\nb") }],
  [
    "a hook that comes with a test of its own",
    HOOKS,
    {
      "hooks.py": `${HOOKS["hooks.py"]}\n@HOOKS.append\ndef more(n):\n    return n + 5\n`,
      "test_more.py": "import main\n\ndef test_more():\n    assert main.emit(0) == 7\n",
    },
  ],
])("a test is run again, and found red, after a change to %s", async (_, files, change) => {
  const { project, score } = await scoredService(files);
  project.write(change);
  await expect(score({ base: "HEAD" })).rejects.toMatchObject({
    failure: { kind: "red-baseline" },
  });
});

test("no test is passed over when source gives another one more parameters", async () => {
  const { project, score, ran } = await scoredService({
    "kinds.py": 'KINDS = ["a"]\n\ndef is_known(kind):\n    return kind in KINDS\n',
    "test_kinds.py":
      'import pytest, kinds, rates\n\n@pytest.mark.parametrize("kind", kinds.KINDS)\ndef test_each(kind):\n    assert kinds.is_known(kind)\n\ndef test_last():\n    assert rates.tax(1) == 2\n',
  });
  project.write({
    "kinds.py": 'KINDS = ["a", "b"]\n\ndef is_known(kind):\n    return kind in KINDS\n',
  });
  const { testFiles } = await score();
  const names = ["test_each[a]", "test_each[b]", "test_last"];
  expect(ran()).toEqual(expect.arrayContaining(names));
  expect(testFiles["test_kinds.py"].tests.map(({ name }) => name)).toEqual(names);
});

test("a flaky test is found, decides nothing, and is remembered", async () => {
  const counter = testLog().path;
  // It fails once in four runs, and not in either of the baseline's two.
  const flaky = `import os, time, rates\n\ndef test_wobbles():\n    time.sleep(0.02)\n    rates.is_big(0)\n    with open("${counter}", "a") as runs:\n        runs.write("x")\n    assert os.path.getsize("${counter}") % 4 != 3\n`;
  const { score, first } = await scoredService({ "test_wobbles.py": flaky });
  expect(first.proctor.flakyTests).toEqual(["test_wobbles.py > test_wobbles"]);
  expect(verdictsOf(first)).toMatchObject({
    "return n >= LIMIT": "missed",
    "LIMIT = 11": "missed",
  });
  expect((await score()).proctor.flakyTests).toEqual(first.proctor.flakyTests);
});

test("under Vitest, only the affected test files are run", async () => {
  const log = testLog();
  const testOf = (name) =>
    `import { appendFileSync } from "node:fs";\nimport { expect, test } from "vitest";\nimport { ${name} } from "./sums.js";\ntest("${name}", () => {\n  appendFileSync("${log.path}", "${name}\\n");\n  expect(${name}(2)).toBe(4);\n});\n`;
  const sums =
    "export const twice = (n) => n * 2;\nexport function square(n) {\n  return n * n;\n}\n";
  const project = sampleProject({
    ...SLOW,
    "package.json": '{ "type": "module", "scripts": { "test": "vitest" } }',
    "sums.js": sums,
    "twice.test.js": testOf("twice"),
    "square.test.js": testOf("square"),
  });
  await project.score({ cache: true });
  log.take();
  project.write({ "sums.js": sums.replace("n * 2", "n + 2") });
  const report = await project.score({ cache: true });
  expect(log.take()).toEqual(["twice"]);
  expect(verdictsOf(report)).toMatchObject({
    "export const twice = (n) => n - 2;": "caught",
    "return n / n;": "caught",
  });
});
