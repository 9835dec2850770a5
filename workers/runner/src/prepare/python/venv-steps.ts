import type { InstallStep } from "../install-plan.ts";
import type { PythonProject } from "./python-projects.ts";
import type { Selection } from "./test-dependencies.ts";

/** The first on PATH, which Prepare makes the project's own, whatever patch .python-version names. */
export const PYTHON = "--python=python3";
export const CREATE_VENV: InstallStep = {
  argv: ["uv", "venv", "--clear", "--force", "--no-project", PYTHON, ".venv"],
  whenKept: null,
};
export const PIP_INSTALL = ["uv", "pip", "install", "--python=.venv/bin/python"];

const PYTEST_SETTINGS = [
  "pytest.toml",
  ".pytest.toml",
  "pytest.ini",
  ".pytest.ini",
  "pyproject.toml",
  "tox.ini",
  "setup.cfg",
];

/** Installs what is wanted, or failing that what is needed. */
export function wantedOrNeeded(argvFor: (level: keyof Selection) => string[]): InstallStep {
  const [argv, fallback] = [argvFor("wanted"), argvFor("needed")];
  return argv.join("\n") === fallback.join("\n") ? { argv } : { argv, fallback };
}

/** Adds pytest, and the plugin that its settings call for. A version already there is kept. */
export function ensurePytest({ read }: PythonProject): InstallStep {
  const settings = PYTEST_SETTINGS.map(read).join("\n");
  return { argv: [...PIP_INSTALL, "pytest", ...(/--cov\b/.test(settings) ? ["pytest-cov"] : [])] };
}
