import { expect, test } from "vitest";
import { planInstalls } from "../plan-installs.ts";

const pyproject = (more = "", backend = "hatchling.build") =>
  `[build-system]\nbuild-backend = "${backend}"\n[project]\nname = "a"\n${more}`;

test.each([
  ["a plain package under src", false, {}],
  ["a version from git", true, { "pyproject.toml": pyproject('dynamic = ["version"]') }],
  ["a build hook", true, { "pyproject.toml": pyproject("[tool.hatch.build.hooks.custom]") }],
  ["a compiled package", true, { "pyproject.toml": pyproject("", "maturin") }],
  ["a setup.py", true, { "setup.py": "import setuptools" }],
  ["no src folder", true, { "src/a.py": undefined, "a.py": "" }],
])("with a kept environment and %s, building again is %s", (_, builds, changes) => {
  const texts = { "pyproject.toml": pyproject(), "src/a.py": "", "test_a.py": "", ...changes };
  const paths = Object.keys(texts).filter((path) => texts[path] !== undefined);
  const [{ steps }] = planInstalls({ paths, read: (path) => texts[path] }, {});
  expect(steps[1].argv).toContain("--editable=.");
  expect((steps[1].whenKept ?? steps[1]).argv.includes("--editable=.")).toBe(builds);
});
