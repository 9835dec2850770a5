import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { planInstalls } from "./plan-installs.ts";

function plan(files, commands = {}) {
  const text = (content) => (typeof content === "object" ? JSON.stringify(content) : content);
  return planInstalls({ paths: Object.keys(files), read: (path) => text(files[path]) }, commands);
}

const PY_TEST = { "tests/test_a.py": "" };
const PACKAGE = '[build-system]\nrequires = []\n[project]\nname = "a"\n';
const VITEST = { name: "a", devDependencies: { vitest: "5" } };

describe("finding projects", () => {
  test.each([
    ["nothing without tests", { "pyproject.toml": PACKAGE, "package.json": { name: "a" } }, []],
    ["Python tests with no manifest", { "a.py": "", "test_a.py": "" }, [". pip"]],
    ["a project that only asks for pytest", { "requirements.txt": "pytest" }, [". pip"]],
    ["no JavaScript project without a package.json", { "a.test.js": "" }, []],
    [
      "both languages at the root",
      { ...PY_TEST, "uv.lock": "", "package.json": VITEST },
      [". uv", ". npm"],
    ],
    [
      "nested projects",
      {
        "backend/poetry.lock": "",
        "backend/tests/test_a.py": "",
        "web/package.json": VITEST,
        "web/yarn.lock": "",
      },
      ["backend Poetry", "web Yarn"],
    ],
    ["no site that has no tests", { ...PY_TEST, "site/package.json": { name: "site" } }, [". pip"]],
    [
      "no examples or fixtures",
      {
        "package.json": VITEST,
        "examples/a/package.json": VITEST,
        "test/apps/b/package.json": VITEST,
        "src/fixtures/test_a.py": "",
      },
      [". npm"],
    ],
    [
      "npm workspace members as their root",
      { "package.json": { workspaces: ["./packages/*/"] }, "packages/a/package.json": VITEST },
      [". npm"],
    ],
    [
      "Yarn's longer form of workspaces",
      {
        "package.json": { workspaces: { packages: ["libs/**"] } },
        "yarn.lock": "",
        "libs/x/a/package.json": VITEST,
      },
      [". Yarn"],
    ],
    [
      "a folder that a pnpm workspace excludes",
      {
        "package.json": {},
        "pnpm-workspace.yaml": "packages:\n - 'p/*'\n - '!p/b'",
        "p/a/package.json": VITEST,
        "p/b/package.json": VITEST,
      },
      [". pnpm", "p/b npm"],
    ],
    [
      "uv workspace members as their root",
      {
        "pyproject.toml": '[tool.uv.workspace]\nmembers = ["libs/*"]',
        "libs/a/pyproject.toml": PACKAGE,
        "libs/a/test_a.py": "",
      },
      [". uv"],
    ],
    [
      "no project in a package.json that only sets the type",
      {
        "package.json": { name: "a" },
        "src/package.json": { type: "module" },
        "src/a.test.js": "",
      },
      [". npm"],
    ],
    [
      "no project in a module named setup.py",
      { "setup.py": "import setuptools", "a/setup.py": "def configure(): ...", "a/test_a.py": "" },
      [". pip"],
    ],
    [
      "a folder of requirements as its parent's",
      { "api/requirements/base.txt": "", "api/test_a.py": "" },
      ["api pip"],
    ],
  ])("finds %s", (_, files, expected) => {
    expect(plan(files).map(({ directory, installer }) => `${directory} ${installer}`)).toEqual(
      expected,
    );
  });

  test("refuses more projects than any real repository has", () => {
    const files = Array.from({ length: 101 }, (_, index) => [`p${index}/package.json`, VITEST]);
    expect(() => plan(Object.fromEntries(files))).toThrow("101 projects");
  });

  test("plans something for any content, and leaves the complaint to the installer", async () => {
    const names = [
      "package.json",
      "pyproject.toml",
      "pnpm-workspace.yaml",
      "yarn.lock",
      "requirements.txt",
      "a/package.json",
    ];
    const field = fc.constantFrom("workspaces", "packages", "packageManager", "devEngines", "name");
    const content = fc.oneof(
      fc.string(),
      fc.json(),
      fc.dictionary(field, fc.oneof(fc.jsonValue(), fc.array(fc.string()))),
    );
    const files = fc.dictionary(fc.constantFrom(...names), content);
    const isPlanned = (some) => plan({ ...some, ...PY_TEST })[0].directory === ".";
    await fc.assert(fc.property(files, isPlanned), { seed: 1, numRuns: 500 });
  });
});

describe("Python", () => {
  const PIP = "uv pip install --python=.venv/bin/python";
  const dependencies = (files) =>
    plan({ ...PY_TEST, ...files })[0].steps.find((step) => step.argv[1] !== "venv");

  test.each([
    [
      "a package's test extra",
      { "pyproject.toml": `${PACKAGE}[project.optional-dependencies]\ntests = []\ngpu = []` },
      `${PIP} --editable=.[tests] pytest`,
    ],
    [
      "any extra that lists pytest",
      { "pyproject.toml": `${PACKAGE}[project.optional-dependencies]\nqa = ["pytest"]` },
      `${PIP} --editable=.[qa] pytest`,
    ],
    [
      "dependency groups",
      { "pyproject.toml": `${PACKAGE}[dependency-groups]\ndocs = []\ndev = []\ntest = []` },
      `${PIP} --group=test --group=dev --editable=. pytest`,
    ],
    [
      "an application's dependencies",
      { "pyproject.toml": '[project]\nname = "a"\noptional-dependencies.test = []' },
      `${PIP} --requirements=pyproject.toml --extra=test pytest`,
    ],
    [
      "the usual extras of a setup.py",
      { "setup.py": "import setuptools" },
      `${PIP} --editable=.[test,tests,testing,dev] pytest`,
    ],
    ["no package from settings alone", { "pyproject.toml": "[tool.ruff]" }, `${PIP} pytest`],
    [
      "requirements files",
      {
        "requirements.txt": "",
        "dev-requirements.txt": "",
        "requirements_Test.txt": "",
        "requirements-docs.txt": "",
      },
      `${PIP} --requirements=requirements.txt --requirements=requirements_Test.txt --requirements=dev-requirements.txt pytest`,
    ],
    [
      "requirements in folders",
      { "requirements/base.txt": "", "tests/requirements.txt": "", "docs/requirements.txt": "" },
      `${PIP} --requirements=requirements/base.txt --requirements=tests/requirements.txt pytest`,
    ],
    [
      "Hatch's and PDM's lists",
      {
        "pyproject.toml":
          '[tool.hatch.envs.hatch-test]\nextra-dependencies = ["six"]\n[tool.pdm.dev-dependencies]\ndev = ["mock", "-e ./x"]',
      },
      `${PIP} six mock pytest`,
    ],
    [
      "a uv lock",
      {
        "uv.lock": "",
        "pyproject.toml": `${PACKAGE}optional-dependencies.test = []\n[dependency-groups]\ntests = []`,
      },
      "uv sync --python=python3 --all-packages --group=tests --extra=test",
    ],
    [
      "Poetry's groups",
      {
        "pyproject.toml":
          "[tool.poetry.group.test]\noptional = true\n[tool.poetry.extras]\ntesting = []",
      },
      "poetry install --no-interaction --no-root --compile --with=test --extras=testing",
    ],
  ])("installs %s", (_, files, expected) => {
    expect(dependencies(files).argv.join(" ")).toBe(expected);
  });

  test("falls back to the test dependencies alone", () => {
    const { fallback } = dependencies({ "requirements-dev.txt": "", "requirements-test.txt": "" });
    expect(fallback.join(" ")).toBe(`${PIP} --requirements=requirements-test.txt pytest`);
  });

  test.each(["pytest.ini", ".pytest.ini"])("adds pytest-cov where %s uses it", (name) => {
    const [{ steps }] = plan({ ...PY_TEST, [name]: "[pytest]\naddopts = --cov=a" });
    expect(steps.at(-1).argv.join(" ")).toBe(`${PIP} pytest pytest-cov`);
  });
});

describe("JavaScript", () => {
  test.each([
    [{}, { "package-lock.json": "" }, undefined],
    [{ packageManager: "npm@10.0.0" }, { "yarn.lock": "" }, undefined],
    [{ packageManager: "pnpm@10.4.1+sha512.abc" }, { "package-lock.json": "" }, "pnpm@10.4.1"],
    [{ packageManager: "pnpm@file:../mine" }, {}, "pnpm@9"],
    [{ devEngines: { packageManager: { name: "pnpm", version: "^10" } } }, {}, "pnpm@^10"],
    [{}, { "pnpm-lock.yaml": "lockfileVersion: 5.4" }, "pnpm@7"],
    [{}, { "pnpm-lock.yaml": "lockfileVersion: '6.0'\r\n" }, "pnpm@8"],
    [{}, { "pnpm-lock.yaml": "lockfileVersion: '9.0'" }, "pnpm@9"],
    [
      { pnpm: { onlyBuiltDependencies: [] } },
      { "pnpm-lock.yaml": "lockfileVersion: '9.0'" },
      "pnpm@10",
    ],
    [{}, { "yarn.lock": "# yarn lockfile v1" }, "yarn@1"],
    [{ packageManager: "yarn@1.22.19" }, {}, "yarn@1.22.19"],
    [{ packageManager: "yarn@4.5.0" }, {}, "@yarnpkg/cli-dist@4"],
    [{}, { "yarn.lock": "__metadata:\r\n  version: 6" }, "@yarnpkg/cli-dist@3"],
  ])("%j with %j fetches %s", (manifest, files, expected) => {
    const [{ tools }] = plan({ "package.json": { ...VITEST, ...manifest }, ...files });
    expect(tools[0]?.at(-1)).toBe(expected);
  });
});

test("`install:` replaces detection, and gets the installer that it names", () => {
  const files = { "package.json": VITEST, "pnpm-lock.yaml": "", "poetry.lock": "", ...PY_TEST };
  const [only, ...others] = plan(files, { install: "pnpm install && pip install six" });
  expect(others).toEqual([]);
  expect(only.tools.map((argv) => argv.at(-1))).toEqual(["pnpm@9"]);
  expect(only.steps.at(-1).argv.at(-1)).toBe("pnpm install && pip install six");
});

describe("with a `test:` command", () => {
  test.each([
    ["npm", { "package.json": { name: "a", devDependencies: { mocha: "11" } }, "test/a.js": "" }],
    ["pip", { "requirements.txt": "six", "check_all.py": "" }],
  ])("%s installs the root project, though no file name shows its tests", (installer, files) => {
    expect(plan(files)).toEqual([]);
    expect(plan(files, { test: "make check" })).toMatchObject([{ directory: ".", installer }]);
  });

  test("the installer that only it names is fetched too", () => {
    const files = { "package.json": { name: "a" }, "pnpm-lock.yaml": "" };
    const [{ tools }] = plan(files, { install: "make", test: "pnpm test" });
    expect(tools.map((argv) => argv.at(-1))).toEqual(["pnpm@9"]);
  });
});
