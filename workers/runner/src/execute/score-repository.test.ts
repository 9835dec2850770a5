import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { tallyReport } from "@proctor/core";
import { expect, test, vi } from "vitest";
import { localDriver, repository, temporaryFolder } from "../checkout/fixtures/repositories.ts";
import { scoreRepository } from "./score-repository.ts";
import { openWorkspace, workspacePrefix } from "./workspace.ts";

vi.setConfig({ testTimeout: 300_000 });

const PYTHON_SOURCE = {
  "sums.py": "def add(a, b):\n    return a + b\n\n\ndef is_adult(age):\n    return age >= 18\n",
};
const pythonTest = (body) => ({
  ...PYTHON_SOURCE,
  "test_sums.py": `from sums import *\n\n\ndef test_it():\n    ${body}\n`,
});

function workspacesOf(dataDir) {
  return readdirSync(tmpdir()).filter((name) => name.startsWith(workspacePrefix(dataDir)));
}

async function score(source, overrides = {}) {
  const seen = { phases: new Set(), commits: [] };
  const context = {
    dataDir: temporaryFolder(),
    sandbox: await localDriver(),
    signal: new AbortController().signal,
    onProgress: ({ phase }) => seen.phases.add(phase),
    onCheckout: async (commit) => void seen.commits.push(commit),
    ...overrides,
  };
  try {
    await using workspace = await openWorkspace(context.dataDir);
    const job = { source, repositoryId: "one" };
    return { ...(await scoreRepository(job, { ...context, workspace })), ...seen };
  } finally {
    expect(workspacesOf(context.dataDir)).toEqual([]);
  }
}

function verdicts(report, file) {
  return Object.fromEntries(
    report.files[file].mutants.map((fault) => [fault.replacement, fault.status]),
  );
}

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

test("removes locked folders, and the workspace of a worker that was killed", async () => {
  const dataDir = temporaryFolder();
  mkdirSync(join(tmpdir(), `${workspacePrefix(dataDir)}${spawnSync("true").pid}-left`));
  const source = repository({ "proctor.yaml": "install: mkdir -p a/b && chmod 0 a && false" });
  expect((await score(source, { dataDir })).failure.kind).toBe("install-failed");
});
