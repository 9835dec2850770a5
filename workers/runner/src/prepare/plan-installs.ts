import { type ProctorConfig, RunFailure } from "@proctor/core";
import { type InstallPlan, type RepositoryFiles, planWith } from "./install-plan.ts";
import { npm } from "./installers/npm.ts";
import { pip } from "./installers/pip.ts";
import { pnpm } from "./installers/pnpm.ts";
import { poetry } from "./installers/poetry.ts";
import { uv } from "./installers/uv.ts";
import { yarnBerry } from "./installers/yarn-berry.ts";
import { yarnClassic } from "./installers/yarn-classic.ts";
import { nodeProjects } from "./javascript/node-projects.ts";
import { pythonProjects } from "./python/python-projects.ts";
import { CREATE_VENV } from "./python/venv-steps.ts";
import { nodeVersion } from "./runtimes/node-version.ts";
import { pythonVersion } from "./runtimes/python-version.ts";

const MAX_PROJECTS = 100;

type OwnCommands = Pick<ProctorConfig, "install" | "test">;

/** How to install a repository: by `install`, the command in its proctor.yaml, or by detection. */
export function planInstalls(
  files: RepositoryFiles,
  { install, test, projects }: OwnCommands & Partial<Pick<ProctorConfig, "projects">>,
): InstallPlan[] {
  const testedFolders = [[".", { test }] as const, ...(projects ?? [])]
    .filter(([, settings]) => settings.test !== undefined)
    .map(([folder]) => folder);
  const python = pythonProjects(files, testedFolders).map((project) => ({
    ...planWith([uv, poetry], pip, project),
    ecosystem: "python" as const,
    python: pythonVersion(files, project.directory),
  }));
  const node = nodeProjects(files, testedFolders).map((project) => ({
    ...planWith([pnpm, yarnBerry, yarnClassic], npm, project),
    ecosystem: "node" as const,
    node: nodeVersion(files, project.directory),
  }));
  const detected = [...python, ...node];
  if (install !== undefined) return [ownCommand({ install, test }, detected, python.length > 0)];
  if (detected.length <= MAX_PROJECTS) return detected;
  throw new RunFailure({
    kind: "limit-reached",
    message: `The repository has ${detected.length} projects, and at most ${MAX_PROJECTS} are installed.`,
    advice: "Set `install:` in proctor.yaml to a command that installs the ones to score.",
  });
}

/** The commands find what a developer's shell would: the installer, and an active environment. */
function ownCommand(
  { install, test = "" }: OwnCommands & { install: string },
  detected: InstallPlan[],
  hasPython: boolean,
): InstallPlan {
  const isNamed = (plan: InstallPlan): boolean =>
    `${install} ${test}`.includes(plan.installer.toLowerCase());
  const named = detected.filter(isNamed).slice(0, MAX_PROJECTS);
  const tools = new Map(named.toReversed().map((plan) => [plan.installer, plan.tools]));
  return {
    directory: ".",
    installer: "the command in proctor.yaml",
    tools: [...tools.values()].flat(),
    steps: [
      ...(hasPython ? [{ argv: [...CREATE_VENV.argv, "--seed"] }] : []),
      { argv: ["bash", "-e", "-c", install] },
    ],
    activatesVenv: hasPython,
    python: detected.find(({ python }) => python)?.python,
    node: detected.find(({ node }) => node)?.node,
  };
}
