import { nothingInScope } from "@proctor/core";
import { describe, expect, test } from "vitest";
import { sampleProject } from "../testing/sample-project.ts";
import { faultsOf } from "../testing/verdicts.ts";

const NAMES = ["one", "two", "three"];
const PYTHON = {
  source: "sums.py",
  tests: "tests/test_sums.py",
  sourceOf: (names) => names.map((name) => `def ${name}(n):\n    return n + n\n`).join("\n"),
  testsOf: (names) =>
    `import sums\n\n${names.map((name) => `def test_${name}():\n    assert sums.${name}(1) == 2\n`).join("\n")}`,
  others: { "tests/test_other.py": "import sums\n\ndef test_loads():\n    sums.three(0)\n" },
};
const VITEST = {
  source: "sums.js",
  tests: "sums.test.js",
  sourceOf: (names) =>
    names.map((name) => `export function ${name}(n) {\n  return n + n;\n}\n`).join(""),
  testsOf: (names) =>
    `import { expect, test } from "vitest";\nimport * as sums from "./sums.js";\n${names.map((name) => `test("${name} adds", () => expect(sums.${name}(1)).toBe(2));\n`).join("")}`,
  others: { "package.json": '{ "type": "module", "scripts": { "test": "vitest" } }' },
};

function committed({ source, tests, sourceOf, testsOf, others }) {
  const project = sampleProject({ ...others, [source]: sourceOf(NAMES), [tests]: testsOf(NAMES) });
  project.commit();
  return project;
}

const examined = (report) =>
  Object.values(report.files).flatMap(({ mutants }) =>
    mutants.filter(({ status }) => status !== "Pending"),
  );
const functionsIn = (report) => [...new Set(examined(report).map(({ enclosing }) => enclosing))];
const idsIn = (report) => examined(report).map(({ id }) => id);

describe.each([
  ["pytest", PYTHON],
  ["Vitest", VITEST],
])("with a base and %s", (_, kind) => {
  test("a changed line is scored, and so is what a deleted test reached", async () => {
    const project = committed(kind);
    project.write({
      [kind.source]: kind.sourceOf(NAMES).replace("n + n", "n * 2"),
      [kind.tests]: kind.testsOf(["one", "three"]),
    });
    expect(functionsIn(await project.score({ base: "HEAD" }))).toEqual(["one", "two"]);
  });

  test("a changed test brings in what it reaches, and no other test's lines", async () => {
    const project = committed(kind);
    project.write({ [kind.tests]: kind.testsOf(NAMES).replace("two(1)", "two(1.0)") });
    expect(functionsIn(await project.score({ base: "HEAD" }))).toEqual(["two"]);
  });
});

test.each([
  ["a deleted test file", { [PYTHON.tests]: null }, NAMES],
  ["a new conftest.py", { "tests/conftest.py": "LOUD = True\n" }, NAMES],
  ["a comment among the tests", { [PYTHON.tests]: `# Sums.\n${PYTHON.testsOf(NAMES)}` }, []],
  ["a setting that drops tests", { "pytest.ini": "[pytest]\naddopts = -k one\n" }, NAMES],
  ["another tool's setting", { "pyproject.toml": "[tool.ruff]\n" }, []],
  ["prose", { "README.md": "Sums." }, []],
])("with a base, %s brings in what it can affect", async (_, edit, functions) => {
  const project = committed(PYTHON);
  project.write(edit);
  expect(functionsIn(await project.score({ base: "main" }))).toEqual(functions);
});

test.each([
  ["source that does not parse is a gap", { "new.py": "def broken(:\n" }, false],
  ["source that no runner answers for is a gap", { "new.js": "export const ON = true;\n" }, false],
  ["generated source is none", { "new.py": "# @generated\nON = True\n" }, true],
])("with a base, changed %s", async (_, edit, nothing) => {
  const project = committed({ ...PYTHON, others: { "old.py": "def broken(:\n" } });
  project.write(edit);
  expect(nothingInScope(await project.score({ base: "main" }))).toBe(nothing);
});

test("with a base, a row taken from a data file and a deleted test of a constant both count", async () => {
  const project = sampleProject({
    "sums.py": PYTHON.sourceOf(NAMES),
    "limits.py": "STRICT = True\n",
    "tests/names.txt": "one two",
    "tests/test_sums.py": `
      import sums

      def test_named():
          for name in open("tests/names.txt").read().split():
              assert getattr(sums, name)(1) == 2
    `,
    "tests/test_limits.py": "import limits\n\ndef test_strict():\n    assert limits.STRICT\n",
  });
  project.commit();
  project.write({ "tests/names.txt": "one", "tests/test_limits.py": "import limits\n" });
  expect(functionsIn(await project.score({ base: "HEAD" }))).toEqual([undefined, "one", "two"]);
});

test("with a base, a changed test brings in what its file's hooks reach", async () => {
  const testsWith = (check) =>
    `import { beforeAll, expect, test } from "vitest";\nimport { two } from "./sums.js";\nlet sum;\nbeforeAll(() => { sum = two(1); });\ntest("adds", () => expect(sum).${check});\n`;
  const project = committed({ ...VITEST, testsOf: () => testsWith("toBe(2)") });
  project.write({ [VITEST.tests]: testsWith("not.toBe(7)") });
  expect(functionsIn(await project.score({ base: "HEAD" }))).toEqual(["two"]);
});

test("a sample depends on its seed alone, and one fault can be rechecked", async () => {
  const project = committed(PYTHON);
  const sampled = await project.score({ mutants: 2, seed: "a" });
  expect(idsIn(sampled)).toHaveLength(2);
  expect(sampled.proctor.unsampled).toBe(faultsOf(sampled).length - 2);
  expect(idsIn(await project.score({ mutants: 2, seed: "a", workers: 2 }))).toEqual(idsIn(sampled));
  expect(idsIn(await project.score({ mutants: 2, seed: "b" }))).not.toEqual(idsIn(sampled));
  const only = idsIn(sampled).slice(1);
  expect(idsIn(await project.score({ only }))).toEqual(only);
});

test("past its budget a run takes changed lines first, and the next run goes on from there", async () => {
  const project = committed(PYTHON);
  project.write({ [PYTHON.source]: PYTHON.sourceOf(NAMES).replace(/n \+ n\n$/, "n * 2\n") });
  const first = await project.score({ budgetSeconds: 0.001, cache: true });
  expect(functionsIn(first)).toEqual(["three"]);
  expect(first.proctor.unsampled).toBe(faultsOf(first).length - 1);
  const second = await project.score({ budgetSeconds: 0.001, cache: true });
  expect(second.proctor).toMatchObject({ reused: 1, unsampled: first.proctor.unsampled - 1 });
});

test.each([{ base: "nowhere" }, { only: ["0123"] }, { paths: ["absent.py"] }])(
  "%j is bad usage",
  async (options) => {
    await expect(committed(PYTHON).score(options)).rejects.toMatchObject({
      failure: { kind: "bad-usage" },
    });
  },
);

test("a report says where source was looked for, as paths from the root", async () => {
  const project = committed(PYTHON);
  const { proctor } = await project.score({ paths: [`./${PYTHON.source}`] });
  expect(proctor).toMatchObject({ wholeRepository: false, paths: [PYTHON.source] });
});
