import type { Installer } from "../install-plan.ts";
import type { PythonProject } from "../python/python-projects.ts";
import { selectForTests } from "../python/test-dependencies.ts";
import { PYTHON, ensurePytest, wantedOrNeeded } from "../python/venv-steps.ts";

export const uv: Installer<PythonProject> = {
  name: "uv",
  suits: ({ read, pyproject }) =>
    read("uv.lock") !== undefined || pyproject.tool?.uv?.workspace !== undefined,
  plan(project) {
    const pyprojects = [project.pyproject, ...project.members];
    const groups = pyprojects.map((each) => selectForTests(each["dependency-groups"]));
    const extras = pyprojects.map((each) =>
      selectForTests(each.project?.["optional-dependencies"]),
    );
    const sync = wantedOrNeeded((level) => [
      "uv",
      "sync",
      PYTHON,
      "--all-packages",
      ...(level === "needed" ? ["--no-default-groups"] : []),
      ...new Set(groups.flatMap((each) => each[level]).map((name) => `--group=${name}`)),
      ...new Set(extras.flatMap((each) => each[level]).map((name) => `--extra=${name}`)),
    ]);
    return { tools: [], steps: [sync, ensurePytest(project)], keeps: ".venv" };
  },
};
