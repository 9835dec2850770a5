import { existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { checkOut } from "../checkout/check-out.ts";
import {
  failureOf,
  git,
  localSandboxes,
  repository,
  sandboxSetting,
  writeFiles,
} from "../checkout/fixtures/repositories.ts";
import { RUN_LIMITS } from "../execute/limits.ts";
import { withProjectSandbox } from "../execute/project-sandbox.ts";
import { surveyCheckout } from "../execute/survey-checkout.ts";
import { prepare } from "./prepare.ts";

vi.setConfig({ testTimeout: 300_000 });

const PY_TEST = { "tests/test_a.py": "" };

/** Returns a way to run a command on the result as tests would: with no network and no cache. */
async function prepared(files, { limits = RUN_LIMITS.prepare, setting: given, whose } = {}) {
  const setting = given ?? (await sandboxSetting());
  const checkout = writeFiles(setting.workspace.checkout, files);
  const owners = { repositoryId: "one", owner: "main", ...whose };
  const survey = await surveyCheckout(checkout, {}, () => {});
  const options = { commit: crypto.randomUUID(), owners, registries: [], limits, onProgress() {} };
  const { runtimes } = await prepare(setting, survey, options);

  async function sh(script) {
    let output = "";
    const onOutput = (text) => (output += text);
    await withProjectSandbox(
      { ...setting, runtimes },
      { mounts: [], network: "none", limits },
      ({ sandbox, root, env }) =>
        sandbox.run({ argv: ["sh", "-c", script], cwd: root, env, onOutput }),
    );
    return output.trim();
  }
  return { sh, checkout };
}

test("installs a package as editable on its own Python, with its version from git, its test extra and bytecode", async () => {
  const source = repository({
    "pyproject.toml": `
      [build-system]
      requires = ["setuptools", "setuptools-scm"]
      build-backend = "setuptools.build_meta"
      [project]
      name = "tiny"
      dynamic = ["version"]
      optional-dependencies.test = ["six"]
      [tool.setuptools_scm]`,
    "src/tiny/__init__.py": "",
    ".python-version": "3.10.4",
    ...PY_TEST,
  });
  git(source, "tag", "v2.3.4");
  const setting = await sandboxSetting();
  await checkOut({ source }, setting.workspace.checkout, {
    limits: RUN_LIMITS.checkout,
    signal: setting.signal,
  });
  const { sh, checkout } = await prepared({}, { setting });

  expect(
    globSync(".venv/lib/*/site-packages/__pycache__/six.*.pyc", { cwd: checkout }),
  ).toHaveLength(1);
  expect(await sh(".venv/bin/python --version")).toMatch(/^Python 3\.10\./);
  const script =
    "import importlib.metadata as m, os, pytest, six, tiny; print(m.version('tiny'), os.path.relpath(tiny.__file__))";
  expect(await sh(`.venv/bin/python -c "${script}"`)).toBe("2.3.4 src/tiny/__init__.py");
});

test("installs the versions in a uv lock, test group included", async () => {
  const pyproject = (six) =>
    `[project]\nname = "tiny"\nversion = "1"\nrequires-python = ">=3.10"\n[dependency-groups]\ntest = ["${six}"]`;
  const locking = await prepared({
    "pyproject.toml": pyproject("six==1.15.0"),
    "proctor.yaml": "install: uv lock",
  });
  const lock = readFileSync(join(locking.checkout, "uv.lock"), "utf8");

  const { sh } = await prepared({
    "pyproject.toml": pyproject("six"),
    "uv.lock": lock,
    ...PY_TEST,
  });
  expect(await sh('.venv/bin/python -c "import pytest, six; print(six.__version__)"')).toBe(
    "1.15.0",
  );
});

test("installs a nested Poetry project with an optional test group", async () => {
  const { sh } = await prepared({
    "backend/pyproject.toml": `
      [tool.poetry]
      name = "tiny"
      version = "1"
      dependencies.python = "^3.10"
      group.test = { optional = true, dependencies.six = "1.15.0" }`,
    "backend/src/tiny/__init__.py": "",
    "backend/tests/test_a.py": "",
  });
  expect(
    await sh('backend/.venv/bin/python -c "import pytest, six, tiny; print(six.__version__)"'),
  ).toBe("1.15.0");
});

test("does without development requirements that cannot be installed", async () => {
  const { sh } = await prepared({
    "requirements.txt": "six==1.15.0\r\n",
    "requirements-dev.txt": "six==1.16.0",
    ...PY_TEST,
  });
  expect(await sh('.venv/bin/python -c "import pytest, six; print(six.__version__)"')).toBe(
    "1.15.0",
  );
});

test.each([
  ["npm", undefined, "npm/"],
  ["pnpm", "pnpm@10.4.1", "pnpm/10.4.1"],
  ["classic Yarn", "yarn@1.22.22", "yarn/1.22.22"],
  ["modern Yarn", "yarn@4.5.0", "yarn/4."],
])("installs with %s, and runs install scripts", async (_, packageManager, agent) => {
  const { sh } = await prepared({
    "package.json": {
      name: "tiny",
      packageManager,
      scripts: { postinstall: "node record.cjs" },
      devDependencies: { "is-number": "7.0.0" },
    },
    "record.cjs": 'require("fs").writeFileSync("agent", process.env.npm_config_user_agent)',
    "a.test.js": "",
  });
  expect((await sh("cat agent")).slice(0, agent.length)).toBe(agent);
  expect(await sh(`node -p "require('is-number')(1)"`)).toBe("true");
});

test("runs `install:` in an active environment that has pip", async () => {
  const { sh } = await prepared({ "proctor.yaml": "install: pip install six==1.15.0", ...PY_TEST });
  expect(await sh('.venv/bin/python -c "import six; print(six.__version__)"')).toBe("1.15.0");
});

test.runIf(process.platform === "linux")(
  "an install sees neither the worker's environment nor its data",
  async () => {
    vi.stubEnv("DATABASE_URL", "postgresql://s3cret");
    onTestFinished(() => void vi.unstubAllEnvs());
    const setting = await sandboxSetting();
    const install = `env > seen; for path in "${setting.dataDir}" "${import.meta.dirname}"; do test ! -e "$path" || touch found; done`;
    const { sh, checkout } = await prepared({ "proctor.yaml": { install } }, { setting });
    expect(await sh("cat seen")).toContain("PATH=");
    expect(await sh("cat seen")).not.toContain("s3cret");
    expect(existsSync(join(checkout, "found"))).toBe(false);
  },
);

test.each([
  [
    "a failing install script",
    {
      "package.json": { name: "a", scripts: { postinstall: "echo no compiler && exit 3" } },
      "a.test.js": "",
    },
    "no compiler",
  ],
  [
    "a package.json that is not JSON",
    { "package.json": '{ "name": "a",', "a.test.js": "" },
    "EJSONPARSE",
  ],
  ["a pyproject.toml that is not TOML", { "pyproject.toml": "[project", ...PY_TEST }, "line 1"],
  [
    "a failing line of `install:`",
    { "proctor.yaml": "install: |\n  ls missing-file\n  true" },
    "missing-file",
  ],
])("%s is a named failure with the end of the log", async (_, files, logged) => {
  expect(await failureOf(prepared(files))).toMatchObject({
    kind: "install-failed",
    log: expect.stringContaining(logged),
  });
});

test("an install that never ends is stopped", async () => {
  const limits = { seconds: 0.5, outputBytes: 1000 };
  const failure = await failureOf(prepared({ "proctor.yaml": "install: sleep 100" }, { limits }));
  expect(failure.kind).toBe("limit-reached");
});

test("a mistake in proctor.yaml is named before anything is installed", async () => {
  expect((await failureOf(prepared({ "proctor.yaml": "instal: make" }))).kind).toBe("bad-config");
});

test("downloads pass from run to run, and from the default branch to others but never back", async () => {
  const sandboxes = await localSandboxes();
  const install =
    'mkdir -p "$UV_CACHE_DIR"; ls "$UV_CACHE_DIR" > seen; touch "$UV_CACHE_DIR/$(cat name)"';
  async function seenBy(name, whose) {
    const files = { name, "proctor.yaml": { install } };
    const setting = await sandboxSetting(sandboxes);
    return (await prepared(files, { setting, whose: { defaultBranch: "main", ...whose } })).sh(
      "cat seen",
    );
  }
  expect(await seenBy("by-a-branch", { owner: "feature" })).toBe("");
  expect(await seenBy("by-main", { owner: "main" })).toBe("");
  expect(await seenBy("next", { owner: "pull 1" })).toBe("by-main");
  expect(await seenBy("next", { owner: "feature" })).toBe("by-a-branch");
  expect(await seenBy("next", { owner: "main", repositoryId: "two" })).toBe("");
});

test("a second install starts from the first one's packages, and still follows the checkout", async () => {
  const sandboxes = await localSandboxes();
  const again = async (value) =>
    prepared(
      {
        "requirements.txt": "./lib",
        "lib/pyproject.toml": '[project]\nname = "lib"\nversion = "1"',
        "lib/lib.py": `VALUE = ${value}`,
        "package.json": {
          name: "a",
          scripts: { prepare: "cp lib/lib.py prepared" },
          dependencies: { "is-number": "7.0.0" },
        },
        "a.test.js": "",
        ...PY_TEST,
      },
      { setting: await sandboxSetting(sandboxes) },
    );
  const times = "date -r .venv/pyvenv.cfg +%s; date -r node_modules/is-number/index.js +%s";
  const [first, second] = [await again(1), await again(2)];
  expect(await second.sh(times)).toBe(await first.sh(times));
  expect(
    await second.sh('cd /; "$OLDPWD/.venv/bin/python" -c "import lib; print(lib.VALUE)"'),
  ).toBe("2");
  expect(await second.sh("cat prepared")).toBe("VALUE = 2");
});
