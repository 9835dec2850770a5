import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { pytest } from "./pytest.ts";

const SERVICES = {
  "a/pyproject.toml": "",
  "a/tests/test_a.py": "",
  "b/setup.py": "",
  "b/test_b.py": "",
};

test.each([
  ["tests with no manifest", { "test_a.py": "" }, ["."]],
  ["services side by side", SERVICES, ["a", "b"]],
  [
    "a top that only sets up a linter",
    { ...SERVICES, "pyproject.toml": "[tool.ruff]" },
    ["a", "b"],
  ],
  [
    "a top that sets up pytest",
    { ...SERVICES, "pyproject.toml": "\ufeff[tool.pytest.ini_options]" },
    ["."],
  ],
  ["a top with tests of its own", { ...SERVICES, "setup.py": "", "tests/test_c.py": "" }, ["."]],
  ["Python that has no tests", { "requirements.txt": "", "tool.py": "" }, []],
  ["doctests alone", { "pytest.ini": "", "tool.py": "" }, ["."]],
  ["only an example", { "examples/a/setup.py": "", "examples/a/test_a.py": "" }, []],
])("pytest is started in the right folders for %s", (_, files, folders) => {
  const root = mkdtempSync(join(tmpdir(), "proctor-detect-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  expect(pytest.findProjects(root, Object.keys(files))).toEqual(folders);
});
