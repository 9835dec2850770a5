import type { Installer } from "../install-plan.ts";
import type { PythonProject } from "../python/python-projects.ts";
import { selectForTests } from "../python/test-dependencies.ts";
import { CREATE_VENV, PYTHON, ensurePytest, wantedOrNeeded } from "../python/venv-steps.ts";

const INSTALL = ["poetry", "install", "--no-interaction"];
/** Such a one changes while the lock file does not. */
const HAS_LOCAL_DEPENDENCY = /\bpath[ \t]{0,9}=|\bfile:/;

export const poetry: Installer<PythonProject> = {
  name: "Poetry",
  suits: ({ read, pyproject }) =>
    read("poetry.lock") !== undefined || pyproject.tool?.poetry !== undefined,
  plan(project) {
    const { tool, project: metadata, "dependency-groups": standardGroups } = project.pyproject;
    const groups = selectForTests({ ...standardGroups, ...tool?.poetry?.group });
    const extras = selectForTests({
      ...metadata?.["optional-dependencies"],
      ...tool?.poetry?.extras,
    });
    const dependencies = wantedOrNeeded((level) => [
      ...INSTALL,
      "--no-root",
      "--compile",
      ...(level === "needed"
        ? [`--only=${["main", ...groups.needed].join(",")}`]
        : groups.wanted.map((name) => `--with=${name}`)),
      ...extras[level].map((name) => `--extras=${name}`),
    ]);
    // Many applications do not say that they are no package, and fail to install as one.
    const itself = { argv: [...INSTALL, "--only-root"], optional: true };
    return {
      tools: [["uv", "tool", "install", "--no-config", PYTHON, "poetry>=2.2,<3"]],
      steps: [
        CREATE_VENV,
        HAS_LOCAL_DEPENDENCY.test(project.read("pyproject.toml") ?? "")
          ? dependencies
          : { ...dependencies, whenKept: null },
        ...(tool?.poetry?.["package-mode"] === false ? [] : [itself]),
        ensurePytest(project),
      ],
      activatesVenv: true,
      keeps: ".venv",
    };
  },
};
