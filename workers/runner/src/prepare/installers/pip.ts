import type { InstallStep, Installer } from "../install-plan.ts";
import type { Pyproject } from "../python/pyproject.ts";
import type { PythonProject } from "../python/python-projects.ts";
import { type Selection, selectForTests } from "../python/test-dependencies.ts";
import { CREATE_VENV, PIP_INSTALL, ensurePytest, wantedOrNeeded } from "../python/venv-steps.ts";

/** Extras in setup.py are known only once it runs. Asking for one that is absent does no harm. */
const USUAL_EXTRAS = { test: [], tests: [], testing: [], dev: [] };
const PURE_BACKEND =
  /build-backend\s*=\s*["'](setuptools\.build_meta|hatchling\.build|flit_core\.buildapi|uv_build)["']/;
const RUNS_AT_BUILD = /ext-modules|cmdclass|hooks|force-include|backend-path/;
const MAIN_ROLE = /^(|base|common|main|default)$/;

/** Everything that pip would install. uv does the work, being many times quicker. */
export const pip: Omit<Installer<PythonProject>, "suits"> = {
  name: "pip",
  plan(project) {
    const install = (builds: boolean): InstallStep =>
      wantedOrNeeded((level) => [
        ...PIP_INSTALL,
        ...requirementsFiles(project, level),
        ...selectForTests(project.pyproject["dependency-groups"])[level].map(
          (it) => `--group=${it}`,
        ),
        ...projectItself(project, level, builds),
        ...toolRequirements(project.pyproject, level),
        "pytest",
      ]);
    const dependencies = {
      ...install(isPackage(project)),
      ...(needsNoRebuild(project) && { whenKept: install(false) }),
    };
    return {
      tools: [],
      steps: [CREATE_VENV, dependencies, ...perhapsAPackage(project), ensurePytest(project)],
      keeps: ".venv",
    };
  },
};

function isPackage({ pyproject, read }: PythonProject): boolean {
  const builds = pyproject["build-system"] !== undefined || read("setup.py") !== undefined;
  return builds && pyproject.tool?.uv?.package !== false;
}

/** Its editable install only points at `src`, and its metadata is all in pyproject.toml. */
function needsNoRebuild({ pyproject: { project }, read, hasSourceFolder }: PythonProject): boolean {
  const text = read("pyproject.toml") ?? "";
  const isStatic =
    project !== undefined && !project.dynamic?.length && read("setup.py") === undefined;
  return isStatic && hasSourceFolder && PURE_BACKEND.test(text) && !RUNS_AT_BUILD.test(text);
}

function projectItself(project: PythonProject, level: keyof Selection, builds: boolean): string[] {
  const metadata = project.pyproject.project;
  const isDynamic = !metadata || metadata.dynamic?.includes("optional-dependencies");
  const extras = selectForTests(isDynamic ? USUAL_EXTRAS : metadata["optional-dependencies"])[
    level
  ];
  if (builds) return [`--editable=.${extras.length > 0 ? `[${extras.join(",")}]` : ""}`];
  return metadata ? ["--requirements=pyproject.toml", ...extras.map((it) => `--extra=${it}`)] : [];
}

/** With no build system named, it may be a package that setuptools can build, or an application. */
function perhapsAPackage(project: PythonProject): InstallStep[] {
  const { project: metadata, tool } = project.pyproject;
  if (isPackage(project) || !metadata || tool?.uv?.package === false) return [];
  return [{ argv: [...PIP_INSTALL, "--no-deps", "--editable=."], optional: true }];
}

function requirementsFiles(project: PythonProject, level: keyof Selection): string[] {
  const paths = project.requirementsFiles;
  const texts = Object.fromEntries(paths.map((path) => [path, project.read(path)]));
  const main = paths.filter((path) => MAIN_ROLE.test(roleOf(path)));
  const chosen = new Set([...main, ...selectForTests(texts, roleOf)[level]]);
  return [...chosen].map((path) => `--requirements=${path}`);
}

/** "dev" for requirements-dev.txt, dev_requirements.txt or requirements/dev.txt. */
function roleOf(path: string): string {
  const words = path
    .toLowerCase()
    .replace(/\.txt$/, "")
    .split(/[-_./]/);
  return words.filter((word) => word !== "requirements").join("-");
}

/** Lists that other project managers keep in their own tables. */
function toolRequirements({ tool }: Pyproject, level: keyof Selection): string[] {
  const hatch = Object.entries(tool?.hatch?.envs ?? {}).map(([name, env]): [string, string[]] => [
    name.replace("hatch-", ""),
    [...(env.dependencies ?? []), ...(env["extra-dependencies"] ?? [])],
  ]);
  const lists: Record<string, string[] | undefined> = {
    dev: tool?.uv?.["dev-dependencies"],
    ...tool?.pdm?.["dev-dependencies"],
    ...Object.fromEntries(hatch),
  };
  const requirements = selectForTests(lists)[level].flatMap((name) => lists[name] ?? []);
  // Options and placeholders mean something only to the tool whose table they are in.
  return requirements.filter((requirement) => /^\w[^{]*$/.test(requirement));
}
