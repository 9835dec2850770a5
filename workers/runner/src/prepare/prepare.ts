import { delimiter, join } from "node:path";
import { CONFIG_FILE, type Progress, RunFailure, parseConfig } from "@proctor/core";
import { serviceLog } from "@proctor/platform";
import type { Limits, Mount } from "@proctor/sandbox";
import { failIfLimitReached } from "../execute/limits.ts";
import { logTail } from "../execute/log-tail.ts";
import type { ProjectSandbox, Runtimes, SandboxSetting } from "../execute/project-sandbox.ts";
import type { CacheOwners } from "./cache/cache-store.ts";
import { type Restored, openDependencyCache } from "./cache/dependency-cache.ts";
import type { InstallPlan, InstallStep } from "./install-plan.ts";
import { installerSettings } from "./installer-settings.ts";
import { withNetworkedSandbox } from "./networked-sandbox.ts";
import { planInstalls } from "./plan-installs.ts";
import { repositoryFiles } from "./repository-files.ts";
import { nodeVersion } from "./runtimes/node-version.ts";
import { provideRuntimes } from "./runtimes/provide-runtimes.ts";

const ADVICE =
  "The log has the installer's reason. Mend that, or set `install:` in proctor.yaml to a command that works.";

/** Prepare: installs a checkout's dependencies into it, in a sandbox that can reach registries. */
export async function prepare(
  setting: SandboxSetting,
  options: { owners: CacheOwners; limits: Limits; onProgress: (progress: Progress) => void },
): Promise<Runtimes> {
  const { owners, limits } = options;
  const report = (message: string): void =>
    options.onProgress({ type: "progress", phase: "install", message });
  const files = await repositoryFiles(setting.workspace.checkout);
  const config = parseConfig(files.read(CONFIG_FILE) ?? "");
  const plans = planInstalls(files, config);
  // A command of the project's own may run Node where no package.json shows it.
  const hasCommand = config.install !== undefined || config.test !== undefined;
  const node =
    plans.find((plan) => plan.node)?.node ?? (hasCommand ? nodeVersion(files, ".") : undefined);
  const pythons = plans.flatMap(({ python }) => python ?? []);
  const runtimes = await provideRuntimes(setting, { node, pythons }, (name) =>
    report(`Fetching ${name}`),
  );
  if (plans.length === 0) return runtimes;

  async function install(project: ProjectSandbox, restored: Restored): Promise<void> {
    const env = { ...project.env, ...installerSettings(restored, project.node) };
    for (const plan of plans) {
      report(`Installing ${subjectOf(plan)}`);
      const steps = restored.isCurrent && plan.keeps ? plan.steps.flatMap(whenKept) : plan.steps;
      const python = runtimes.pythons.get(plan.python ?? "");
      await carryOut({ ...plan, steps }, { ...project, env }, python, limits);
    }
  }

  const cache = await openDependencyCache(setting, owners, { paths: files.paths, plans, node });
  await withNetworkedSandbox(
    { ...setting, runtimes },
    { mounts: cache.mounts, limits },
    (project) => cache.around(project, (restored) => install(project, restored)),
  );
  await cache.save().catch((err: unknown) => serviceLog().warn({ err }, "Could not save a cache"));
  return runtimes;
}

async function carryOut(
  plan: InstallPlan,
  project: ProjectSandbox,
  python: Mount | undefined,
  limits: Limits,
): Promise<void> {
  const { sandbox } = project;
  const directory = join(project.root, plan.directory);
  const venv = join(directory, ".venv");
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
  const first = [
    ...(plan.activatesVenv ? [venv] : []),
    ...(python ? [sandbox.pathOf(python)] : []),
  ];
  const env = {
    ...project.env,
    ...(plan.activatesVenv && { VIRTUAL_ENV: venv }),
    PATH: [...first.map((prefix) => join(prefix, "bin")), project.env.PATH].join(delimiter),
  };
  for (const step of plan.steps) await take(step, directory, env);
}

function whenKept(step: InstallStep): InstallStep | [] {
  return step.whenKept === undefined ? step : (step.whenKept ?? []);
}

function subjectOf({ directory, installer }: InstallPlan): string {
  return `the dependencies${directory === "." ? "" : ` of ${directory}`} with ${installer}`;
}
