import { delimiter, join } from "node:path";
import { CONFIG_FILE, type Progress, RunFailure, parseConfig } from "@proctor/core";
import type { Limits } from "@proctor/sandbox";
import { failIfLimitReached } from "../execute/limits.ts";
import { logTail } from "../execute/log-tail.ts";
import {
  type ProjectSandbox,
  type SandboxSetting,
  openProjectSandbox,
} from "../execute/project-sandbox.ts";
import type { InstallPlan, InstallStep } from "./install-plan.ts";
import { installerSettings } from "./installer-settings.ts";
import { configuredRegistries, networkSettings } from "./network-settings.ts";
import { planInstalls } from "./plan-installs.ts";
import { repositoryFiles } from "./repository-files.ts";

const ADVICE =
  "The log has the installer's reason. Mend that, or set `install:` in proctor.yaml to a command that works.";

/** Prepare: installs a checkout's dependencies into it, in a sandbox that has the network. */
export async function prepare(
  setting: SandboxSetting,
  options: { cache: string; limits: Limits; onProgress: (progress: Progress) => void },
): Promise<void> {
  const files = await repositoryFiles(setting.workspace.checkout);
  const plans = planInstalls(files, parseConfig(files.read(CONFIG_FILE) ?? ""));
  if (plans.length === 0) return;

  const network = networkSettings(process.env, await configuredRegistries());
  const cache = { source: options.cache, target: "/cache", writable: true };
  await using project = await openProjectSandbox(setting, {
    mounts: [cache, ...Object.values(network.certificates)],
    network: "host",
    limits: options.limits,
  });
  const env = {
    ...project.env,
    ...network.env,
    ...installerSettings(project.sandbox.pathOf(cache)),
  };
  for (const [name, file] of Object.entries(network.certificates)) {
    env[name] = project.sandbox.pathOf(file);
  }

  for (const plan of plans) {
    const message = `Installing ${subjectOf(plan)}`;
    options.onProgress({ type: "progress", phase: "install", message });
    await carryOut(plan, { ...project, env }, options.limits);
  }
}

async function carryOut(plan: InstallPlan, project: ProjectSandbox, limits: Limits): Promise<void> {
  const { sandbox } = project;
  const directory = join(project.root, plan.directory);
  const venv = join(directory, ".venv");
  const activated = { VIRTUAL_ENV: venv, PATH: join(venv, "bin") + delimiter + project.env.PATH };
  const log = logTail();

  async function take(step: InstallStep, cwd: string, env: Record<string, string>): Promise<void> {
    log.add(`$ ${step.argv.join(" ")}\n`);
    const result = await sandbox.run({ argv: step.argv, cwd, env, onOutput: log.add });
    const activity = `Installing ${subjectOf(plan)}`;
    failIfLimitReached(result, { activity, limits, advice: ADVICE, log: log.text() });
    if (result.exitCode === 0 || step.optional) return;
    if (step.fallback) return take({ argv: step.fallback }, cwd, env);
    throw new RunFailure({
      kind: "install-failed",
      message: `${activity} failed.`,
      details: [`${step.argv.join(" ").slice(0, 1000)}: exit code ${result.exitCode}`],
      advice: ADVICE,
      log: log.text(),
    });
  }

  // Away from the project, whose settings are for its own packages.
  for (const argv of plan.tools) await take({ argv }, sandbox.home, project.env);
  const env = plan.activatesVenv ? { ...project.env, ...activated } : project.env;
  for (const step of plan.steps) await take(step, directory, env);
}

function subjectOf({ directory, installer }: InstallPlan): string {
  return `the dependencies${directory === "." ? "" : ` of ${directory}`} with ${installer}`;
}
