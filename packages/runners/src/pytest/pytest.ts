import { posix } from "node:path";
import { isWithin, outermostFolders } from "../project-folders.ts";
import type { TestRunner } from "../runner.ts";
import { findPython, pythonCommand } from "./python-environment.ts";
import { WarmPytest } from "./warm-pytest.ts";

const PROJECT_FILE =
  /^(pyproject\.toml|setup\.(py|cfg)|\.?pytest\.(ini|toml)|tox\.ini|requirements.*\.txt|Pipfile)$/;
const TEST_FILE = /(^|\/)(test_[^/]*|[^/]*_tests?|tests?|conftest)\.py$|(^|\/)tests?\/.*\.py$/;

export const pytest: TestRunner = {
  name: "pytest",
  languages: ["python"],

  findProjects(_root, files) {
    const declared = outermostFolders(
      files.filter((file) => PROJECT_FILE.test(posix.basename(file))),
    );
    const tests = files.filter((file) => TEST_FILE.test(file));
    const tested = declared.filter((folder) => tests.some((file) => isWithin(file, folder)));
    if (tested.length > 0) return tested;
    // A project may have no file that declares it, or no tests but doctests.
    return tests.some((file) => !/(^|\/)(examples?|fixtures?)\//.test(file)) ? ["."] : declared;
  },

  async locate(root, directory) {
    const python = findPython(root, directory);
    return {
      commandLine: "python -m pytest",
      plants: "edit",
      keepsState: false,
      coldCommand: (copy) => pythonCommand(python, copy, ["-m", "pytest", "-x", ...copy.testPaths]),
      warmRunner: (copy, sites) => new WarmPytest(python, copy, sites),
    };
  },
};
