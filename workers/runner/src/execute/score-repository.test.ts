import { existsSync, utimesSync } from "node:fs";
import { tallyReport } from "@proctor/core";
import { expect, test, vi } from "vitest";
import {
  commit,
  localSandboxes,
  repository,
  sandboxSetting,
} from "../checkout/fixtures/repositories.ts";
import { reapOrphans } from "../sandboxes/reap-orphans.ts";
import { score, verdictsIn as verdicts } from "./fixtures/score-source.ts";

vi.setConfig({ testTimeout: 300_000 });

const PYTHON_SOURCE = {
  "sums.py": "def add(a, b):\n    return a + b\n\n\ndef is_adult(age):\n    return age >= 18\n",
};
const pythonTest = (body) => ({
  ...PYTHON_SOURCE,
  "test_sums.py": `from sums import *\n\n\ndef test_it():\n    ${body}\n`,
});

test("scores a pytest repository, telling its commit and each phase", async () => {
  const { report, failure, phases, commits } = await score(
    repository(pythonTest("assert add(2, 3) == 5 and is_adult(40)")),
  );
  expect(failure).toBeUndefined();
  expect(verdicts(report, "sums.py")).toMatchObject({ "-": "Killed", ">": "Survived" });
  expect([...phases]).toEqual(["checkout", "install", "discover", "baseline", "faults"]);
  expect(commits).toMatchObject([{ branch: "trunk", subject: "Begin", depth: 1 }]);
});

test("scores a nested Vitest project", async () => {
  const { report, failure } = await score(
    repository({
      "web/package.json": {
        name: "web",
        type: "module",
        scripts: { test: "vitest" },
        devDependencies: { vitest: "5" },
      },
      "web/sums.js": "export function add(a, b) {\n  return a + b;\n}\n",
      "web/sums.test.js":
        'import { expect, test } from "vitest";\nimport { add } from "./sums.js";\ntest("adds", () => expect(add(2, 3)).toBe(5));\n',
    }),
  );
  expect(failure).toBeUndefined();
  expect(verdicts(report, "web/sums.js")).toMatchObject({ "-": "Killed" });
  expect(tallyReport(report).unexamined).toBe(0);
});

test("a `test:` command runs on the project's own Python and packages", async () => {
  const { report, failure } = await score(
    repository({
      "requirements.txt": "six",
      "sums.py": "def add(a, b):\n    return a + b\n",
      "tests/check.py": "import six, sums\nassert sums.add(2, 3) == 5\n",
      "proctor.yaml": "test: python -m tests.check",
    }),
  );
  expect(failure).toBeUndefined();
  expect(verdicts(report, "sums.py")).toMatchObject({ "-": "Killed" });
});

test.each([
  ["red-baseline", pythonTest("assert add(2, 2) == 5")],
  ["no-tests", PYTHON_SOURCE],
  ["no-tests", { ...PYTHON_SOURCE, "requirements.txt": "./never-needed" }],
  ["install-failed", { ...pythonTest("pass"), "requirements.txt": "./no-such-folder" }],
  [
    "endless-test",
    { ...pythonTest("while True: pass"), "proctor.yaml": "score:\n  testTimeout: 2" },
  ],
])("ends as %s, with no report", async (kind, files) => {
  const { report, failure } = await score(repository(files));
  expect(failure).toMatchObject({ kind });
  expect(report).toBeUndefined();
});

test("an abort throws its reason and removes the workspace", async () => {
  const abort = new AbortController();
  const onProgress = ({ phase }) =>
    phase === "install" && setTimeout(() => abort.abort(new Error("cancelled")), 200);
  const source = repository({ "proctor.yaml": "install: sleep 100" });
  await expect(score(source, { signal: abort.signal, onProgress })).rejects.toThrow("cancelled");
});

test("removes locked folders", async () => {
  const source = repository({ "proctor.yaml": "install: mkdir -p a/b && chmod 0 a && false" });
  expect((await score(source)).failure.kind).toBe("install-failed");
});

test("reaps a workspace that nobody has touched for minutes, and no other", async () => {
  const sandboxes = await localSandboxes();
  const [live, abandoned] = [await sandboxSetting(sandboxes), await sandboxSetting(sandboxes)];
  utimesSync(abandoned.workspace.scratch, 0, 0);
  await reapOrphans(sandboxes);
  const exists = ({ workspace }) => existsSync(workspace.scratch);
  expect([exists(live), exists(abandoned)]).toEqual([true, false]);
});

test("a new checkout and install reuses verdicts, until what they rest on changes", async () => {
  const sandboxes = await localSandboxes();
  const source = repository({
    ...pythonTest("assert add(2, 3) == 5 and is_adult(40)"),
    "requirements.txt": "six==1.15.0",
  });
  const first = await score(source, { sandboxes });
  const again = () => score(source, { sandboxes, inputs: { verdictLines: first.verdicts.lines } });
  const { report } = await again();
  expect(report.proctor.reused).toBe(first.report.files["sums.py"].mutants.length);
  expect(report.files).toEqual(first.report.files);

  commit(source, { "requirements.txt": "six==1.16.0" });
  expect((await again()).report.proctor.reused).toBe(0);
});

test("tests get their variables, installs do not, and no value comes back", async () => {
  const inputs = { variables: { API_KEY: "k-0123456789-abcdefghijklmnopqrstuvwxyz" } };
  const { failure } = await score(
    repository({
      ...pythonTest('import os; print(os.environ["API_KEY"]); assert os.environ["API_KEY"] == "x"'),
      "proctor.yaml": 'install: test -z "$API_KEY" && uv pip install pytest',
    }),
    { inputs },
  );
  expect(failure).toMatchObject({
    kind: "red-baseline",
    details: [expect.stringContaining("***")],
  });
  expect(JSON.stringify(failure)).not.toMatch(/0123456|uvwxyz/);
});
