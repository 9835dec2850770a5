import { delimiter, join } from "node:path";
import { CONFIG_FILE, type Progress, RunFailure, parseConfig } from "@proctor/core";
import type { Limits, Mount } from "@proctor/sandbox";
import { failIfLimitReached } from "../execute/limits.ts";
import { logTail } from "../execute/log-tail.ts";
import type { ProjectSandbox, Runtimes, SandboxSetting } from "../execute/project-sandbox.ts";
import type { CacheOwners } from "./cache/cache-store.ts";
import { cacheKey, openDependencyCache } from "./cache/dependency-cache.ts";
import type { InstallPlan, InstallStep } from "./install-plan.ts";
import { installerSettings } from "./installer-settings.ts";
import { withNetworkedSandbox } from "./networked-sandbox.ts";
import { planInstalls } from "./plan-installs.ts";
import { repositoryFiles } from "./repository-files.ts";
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
  const plans = planInstalls(files, parseConfig(files.read(CONFIG_FILE) ?? ""));
  const runtimes = await provideRuntimes(setting, plans, (name) => report(`Fetching ${name}`));
  if (plans.length === 0) return runtimes;

  const cache = await openDependencyCache(setting, owners, cacheKey(files, plans));
  await withNetworkedSandbox(
    { ...setting, runtimes },
    { mounts: cache.mounts, limits },
    (project) =>
      cache.around(project, async (downloads) => {
        const env = { ...project.env, ...installerSettings(downloads, project.node) };
        for (const plan of plans) {
          report(`Installing ${subjectOf(plan)}`);
          await carryOut(
            plan,
            { ...project, env },
            runtimes.pythons.get(plan.python ?? ""),
            limits,
          );
        }
      }),
  );
  await cache.save();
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

function subjectOf({ directory, installer }: InstallPlan): string {
  return `the dependencies${directory === "." ? "" : ` of ${directory}`} with ${installer}`;
}
