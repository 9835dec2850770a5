import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { sampleProject } from "./testing/sample-project.ts";

const PYTHON = { "pyproject.toml": "", "sums.py": "def add(a, b):\n    return a + b\n" };
const SCRIPT = {
  "package.json": '{ "scripts": { "test": "vitest" } }',
  "sums.ts": "export const add = (a: number, b: number) => a + b;\n",
};

test.each([
  {
    name: "a failing test",
    files: { ...PYTHON, "test_sums.py": "def test_add():\n    assert 1 == 2\n" },
    failure: { kind: "red-baseline", details: ["test_sums.py::test_add: assert 1 == 2"] },
  },
  {
    name: "a test file that cannot be imported",
    files: { ...PYTHON, "test_sums.py": "import absent\n" },
    failure: {
      kind: "red-baseline",
      details: ["test_sums.py: ModuleNotFoundError: No module named 'absent'"],
      advice: expect.stringContaining("Install what is missing"),
    },
  },
  {
    name: "a failing Vitest test",
    files: {
      ...SCRIPT,
      "sums.test.ts":
        'import { test } from "vitest";\ntest("adds", () => { throw new Error("no"); });',
    },
    failure: { kind: "red-baseline", details: ["sums.test.ts > adds: Error: no"] },
  },
  { name: "pytest with no tests", files: PYTHON, failure: { kind: "no-tests" } },
  { name: "Vitest with no tests", files: SCRIPT, failure: { kind: "no-tests" } },
  {
    name: "tests that never load the code",
    files: { ...PYTHON, "test_sums.py": "def test_nothing():\n    pass\n" },
    failure: { kind: "code-never-loaded", details: ["sums.py"] },
  },
  {
    name: "tests with no source",
    files: { "test_sums.py": "def test_nothing():\n    pass\n" },
    failure: { kind: "no-source" },
  },
])("$name gives a named failure and no score", async ({ files, failure }) => {
  await expect(sampleProject(files).score()).rejects.toMatchObject({ failure });
});

/** A project whose test stays connected to this one for as long as its process lives. */
async function heldProject(files = {}) {
  const server = createServer((socket) => socket.on("error", () => {}).resume());
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const connected = once(server, "connection");
  const project = sampleProject({
    ...PYTHON,
    ...files,
    "test_sums.py": `
      import socket

      def test_waits():
          socket.create_connection(("127.0.0.1", ${server.address().port})).recv(1)
    `,
  });
  return { project, connected, died: connected.then(([socket]) => once(socket, "close")) };
}

test("an endless test is named, and its process is ended", async () => {
  const { project, died } = await heldProject({ "proctor.yaml": "score:\n  testTimeout: 15\n" });
  await expect(project.score()).rejects.toMatchObject({
    failure: { kind: "endless-test", details: ["test_sums.py::test_waits"] },
  });
  await died;
});

test("a run that is stopped leaves no process", async () => {
  const { project, connected, died } = await heldProject();
  const stop = new AbortController();
  void connected.then(() => stop.abort(new Error("stopped")));
  await expect(project.score({ signal: stop.signal })).rejects.toThrow("stopped");
  await died;
});
