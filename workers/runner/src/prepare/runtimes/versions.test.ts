import { expect, test } from "vitest";
import { nodeVersion } from "./node-version.ts";
import { pythonVersion } from "./python-version.ts";

const filesOf = (texts) => ({ paths: Object.keys(texts), read: (path) => texts[path] });
const requires = (range) => ({ "pyproject.toml": `[project]\nrequires-python = "${range}"` });
const poetry = (range) => ({ "pyproject.toml": `[tool.poetry.dependencies]\npython = "${range}"` });
const engines = (node) => ({ "package.json": JSON.stringify({ engines: { node } }) });

test.each([
  [{}, "3.12"],
  [{ ".python-version": "# pinned\r\n 3.10.4 \r\n3.9\r\n" }, "3.10"],
  [{ ".python-version": "CPython@3.13" }, "3.13"],
  [{ ".python-version": "3" }, "3.12"],
  [{ ".python-version": "3.11", ...requires(">=3.9") }, "3.11"],
  [{ ".python-version": "system", ...requires(">=3.13") }, "3.13"],
  [{ ".tool-versions": "nodejs 20.1.0\npython\t3.9.18" }, "3.9"],
  [requires(">=3.8"), "3.12"],
  [requires(">= 3.8, < 3.11"), "3.10"],
  [requires(">3.12"), "3.12"],
  [requires(">=3.9,<=3.11"), "3.10"],
  [requires(">=3.13.2"), "3.13"],
  [requires("~=3.9"), "3.12"],
  [requires("~=3.9.1"), "3.9"],
  [requires("==3.11.*"), "3.11"],
  [requires(">=3.12,!=3.12.*"), "3.13"],
  [requires("the newest"), "3.12"],
  [poetry("^3.10"), "3.12"],
  [poetry("~3.10"), "3.10"],
  [poetry("~2.7 || >=3.9 <3.12"), "3.11"],
  [{ "setup.cfg": "[options]\npython_requires = >=3.7, <3.10\n" }, "3.9"],
  [{ "setup.py": 'setup(python_requires=">=3.14")' }, "3.14"],
])("%j asks for Python %s", (texts, version) => {
  expect(pythonVersion(filesOf(texts), ".")).toBe(version);
});

test.each([
  [{}, "24"],
  [{ ".nvmrc": "V22.11.0\r\n" }, "22"],
  [{ ".nvmrc": "lts/Iron" }, "20"],
  [{ ".nvmrc": "lts/*" }, "24"],
  [{ ".node-version": "18", ...engines(">=16") }, "18"],
  [{ ".tool-versions": "nodejs 20.1.0" }, "20"],
  [{ "package.json": '{"volta":{"node":"22.1.0"},"engines":{"node":">=18"}}' }, "22"],
  [engines(">=18"), "24"],
  [engines("^18 || ^20"), "20"],
  [engines(18), "24"],
])("%j asks for Node %s", (texts, version) => {
  expect(nodeVersion(filesOf(texts), ".")).toBe(version);
});

test("the nearest version file above a project counts", () => {
  const files = filesOf({ ".nvmrc": "20", "apps/.nvmrc": "22", "apps/other/.nvmrc": "18" });
  expect(nodeVersion(files, "apps/web")).toBe("22");
});

test("a version that cannot be had is named, with its file", () => {
  expect(() => pythonVersion(filesOf({ "api/.python-version": "2.7.18" }), "api")).toThrow(
    "api/.python-version asks for Python 2.7,",
  );
  expect(() => nodeVersion(filesOf(engines("8.x")), ".")).toThrow("package.json asks for Node 8.x");
});
