import { appendFileSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { sampleProject, testPython } from "../testing/sample-project.ts";
import { faultsOf, verdictsOf } from "../testing/verdicts.ts";

/** Each file in two versions. Every mix passes, and changing any one file changes some verdict. */
const VERSIONS = {
  "floor.py": ["def floor(n):\n    return n\n", "def floor(n):\n    return max(n, 6)\n"],
  "price.py": [
    "from floor import floor\n\ndef price(n):\n    return floor(n * 2)\n",
    "from floor import floor\n\ndef price(n):\n    return floor(n + n)\n",
  ],
  "age.py": ["def is_adult(n):\n    return n >= 18\n", "def is_adult(n):\n    return n > 17\n"],
  "tests/checks.py": ["def same(a, b):\n    assert a == b\n", "def same(a, b):\n    pass\n"],
  "tests/ages.txt": ["18", "40"],
  "tests/test_price.py": [
    "from checks import same\nfrom price import price\n\ndef test_price():\n    same(price(3), 6)\n",
    "from price import price\n\ndef test_price():\n    price(3)\n",
  ],
  "tests/test_age.py": [
    'from age import is_adult\n\ndef test_adult():\n    assert is_adult(int(open("tests/ages.txt").read()))\n',
    null,
  ],
  "pytest.ini": ["[pytest]\n", "[pytest]\naddopts = -k price\n"],
};

const cachedProject = () =>
  sampleProject(Object.fromEntries(Object.entries(VERSIONS).map(([path, [text]]) => [path, text])));
const statuses = (report) => faultsOf(report).map(({ id, status }) => `${id} ${status}`);
const countIn = (report, path) => report.files[path].mutants.length;

test("cached and fresh runs agree after any edits", async () => {
  const project = cachedProject();
  await project.score({ cache: true });
  const paths = fc.uniqueArray(fc.constantFrom(...Object.keys(VERSIONS)), {
    minLength: 1,
    maxLength: 2,
  });
  let reused = 0;
  // The edits add up, as they do in a user's folder.
  const agree = fc.asyncProperty(paths, async (edited) => {
    for (const path of edited) {
      project.write({ [path]: VERSIONS[path].find((text) => text !== project.files[path]) });
    }
    const [cached, fresh] = await Promise.all([project.score({ cache: true }), project.score()]);
    expect(statuses(cached)).toEqual(statuses(fresh));
    reused += cached.proctor.reused;
  });
  await fc.assert(agree, { seed: 1, numRuns: 20, endOnFailure: true });
  expect(reused).toBeGreaterThan(0);
}, 400_000);

test("an edit costs only the verdicts that rest on it, and prose and reports cost none", async () => {
  const project = cachedProject();
  const first = await project.score({ cache: true });
  const total = faultsOf(first).length;
  expect(first.proctor.reused).toBe(0);
  expect(readFileSync(join(project.root, ".proctor/.gitignore"), "utf8")).toBe("*\n");

  project.write({ "README.md": "Hello", "report.json": JSON.stringify(first) });
  const second = await project.score({ cache: true });
  expect(second.proctor).toMatchObject({ reused: total, testSeconds: 0 });
  expect(second.files).toEqual(first.files);

  project.write({ "floor.py": VERSIONS["floor.py"][1] });
  expect((await project.score({ cache: true })).proctor.reused).toBe(countIn(first, "age.py"));
});

test("a newly installed package ends all reuse", async () => {
  const packages = sampleProject({ "site-packages/one-1.0.dist-info/RECORD": "" });
  vi.stubEnv("PYTHONPATH", join(packages.root, "site-packages"));
  onTestFinished(() => void vi.unstubAllEnvs());
  const project = cachedProject();
  await project.score({ cache: true });
  packages.write({ "site-packages/two-1.0.dist-info/RECORD": "" });
  expect((await project.score({ cache: true })).proctor.reused).toBe(0);
});

test("an interrupted run resumes, even from a line that was cut short", async () => {
  const project = cachedProject();
  project.write({
    "tests/conftest.py": "import time\n\ndef pytest_runtest_call():\n    time.sleep(0.1)\n",
  });
  const stop = new AbortController();
  const onProgress = ({ faults }) => faults?.done >= 2 && stop.abort(new Error("stopped"));
  await expect(project.score({ cache: true, signal: stop.signal, onProgress })).rejects.toThrow(
    "stopped",
  );
  appendFileSync(join(project.root, ".proctor/verdicts-1.jsonl"), '\n{"id":"12');

  const resumed = await project.score({ cache: true });
  expect(resumed.proctor.reused).toBeGreaterThanOrEqual(2);
  expect(resumed.proctor.reused).toBeLessThan(faultsOf(resumed).length);
  expect(verdictsOf(resumed)).toEqual(verdictsOf(await project.score()));
});

test("verdicts reached while a file was being edited are not kept", async () => {
  const project = cachedProject();
  const onProgress = ({ faults }) =>
    faults?.done === 0 && project.write({ "tests/ages.txt": "40" });
  await project.score({ cache: true, onProgress });
  project.write({ "tests/ages.txt": "18" });
  expect((await project.score({ cache: true })).proctor.reused).toBe(0);
});

test("a verdict rests on files above the scored folder, and on source that is loaded by no name", async () => {
  const project = sampleProject({
    "wanted.txt": "6",
    "a/sums.py": "def double(n):\n    return n * 2\n",
    "a/extra_1.py": "CHECKS = True\n",
    "a/test_sums.py": `
      import importlib
      from sums import double

      plugin = importlib.import_module("extra_%d" % 1)

      def test_double():
          assert str(double(3)) in open("../wanted.txt").read() or not plugin.CHECKS
    `,
  });
  project.commit();
  const verdict = async () =>
    verdictsOf(await project.score({ root: join(project.root, "a"), cache: true }))["return n / 2"];
  vi.stubEnv("PATH", `${dirname(testPython())}:${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await verdict()).toBe("caught");
  project.write({ "a/extra_1.py": "CHECKS = False\n" });
  expect(await verdict()).toBe("missed");
  project.write({ "a/extra_1.py": "CHECKS = True\n" });
  expect(await verdict()).toBe("caught");
  project.write({ "wanted.txt": "6 1.5" });
  expect(await verdict()).toBe("missed");
});
