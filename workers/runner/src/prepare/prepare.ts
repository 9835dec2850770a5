import { type Failure, type Progress, RunFailure } from "@proctor/core";
import { type PrivateRegistry, serviceLog } from "@proctor/platform";
import type { Limits } from "@proctor/sandbox";
import { explainByDenials } from "../execute/denials.ts";
import type { ProjectSandbox, Runtimes, SandboxSetting } from "../execute/project-sandbox.ts";
import type { Survey } from "../execute/survey-checkout.ts";
import type { CacheOwners } from "./cache/cache-store.ts";
import { openCommitInstall } from "./cache/commit-install.ts";
import { type Restored, openDependencyCache } from "./cache/dependency-cache.ts";
import { carryOut, subjectOf } from "./carry-out.ts";
import type { InstallPlan } from "./install-plan.ts";
import { installerSettings } from "./installer-settings.ts";
import { withNetworkedSandbox } from "./networked-sandbox.ts";
import { explainRefusal } from "./registries/explain-refusal.ts";
import {
  scopesCommand,
  signIn,
  tokenVariables,
  withOwnRegistry,
} from "./registries/registry-settings.ts";
import { nodeVersion } from "./runtimes/node-version.ts";
import { provideRuntimes } from "./runtimes/provide-runtimes.ts";

export interface PrepareOptions {
  commit: string;
  owners: CacheOwners;
  registries: PrivateRegistry[] | "withheld";
  limits: Limits;
  onProgress: (progress: Progress) => void;
}

export interface FailedInstall extends Pick<InstallPlan, "directory" | "ecosystem"> {
  failure: Failure;
}

/** Prepare: installs a checkout's dependencies into it, in a sandbox that can reach registries. It fails only if every install does. */
export async function prepare(
  setting: SandboxSetting,
  survey: Survey,
  options: PrepareOptions,
): Promise<{ runtimes: Runtimes; failedInstalls: FailedInstall[] }> {
  const { files, config, plans } = survey;
  const { limits, commit } = options;
  const report = (message: string): void =>
    options.onProgress({ type: "progress", phase: "install", message });
  // A command of the project's own may run Node where no package.json shows it.
  const hasCommand = config.install !== undefined || config.test !== undefined;
  const node =
    plans.find((plan) => plan.node)?.node ?? (hasCommand ? nodeVersion(files, ".") : undefined);
  const pythons = plans.flatMap(({ python }) => python ?? []);
  const runtimes = await provideRuntimes(setting, { node, pythons }, (name) =>
    report(`Fetching ${name}`),
  );
  let failedInstalls: FailedInstall[] = [];
  if (plans.length === 0) return { runtimes, failedInstalls };

  const registries = options.registries === "withheld" ? [] : options.registries;
  const owners = amongSignedIn(options.owners, registries);
  const cache = await openDependencyCache(setting, owners, { paths: files.paths, plans, node });
  const shared = await openCommitInstall(setting, owners, { commit, plans, node });
  const sandbox = {
    mounts: [...cache.mounts, ...shared.mounts],
    limits,
    signIns: await signIn(registries),
  };
  await withNetworkedSandbox({ ...setting, runtimes }, sandbox, async (project) => {
    report("Looking for an earlier install");
    if (await shared.restore(project)) return report("Using this commit's earlier install");
    let installMs = 0;
    await cache.around(project, async (restored) => {
      const began = performance.now();
      failedInstalls = await installAll(project, restored, {
        ...options,
        ...survey,
        runtimes,
        report,
      });
      installMs = performance.now() - began;
      return failedInstalls.length === 0;
    });
    if (failedInstalls.length === 0) await shared.pack(project, installMs);
  });
  for (const each of [cache, shared])
    await each.save().catch((err: unknown) => serviceLog().warn({ err }, "Could not save a cache"));
  return { runtimes, failedInstalls };
}

/** A cache holds private packages, so it serves only runs that have the same registries. A fork's has none. */
function amongSignedIn(owners: CacheOwners, registries: readonly PrivateRegistry[]): CacheOwners {
  if (registries.length === 0) return owners;
  const sources = JSON.stringify(registries.map(({ url, scopes }) => [url, scopes]));
  const named = (name: string | undefined): string | undefined =>
    name === undefined ? undefined : `${name} with ${sources}`;
  return { ...owners, owner: named(owners.owner), defaultBranch: named(owners.defaultBranch) };
}

async function installAll(
  bare: ProjectSandbox,
  restored: Restored,
  job: PrepareOptions &
    Pick<Survey, "files" | "plans" | "tokenNames"> & {
      runtimes: Runtimes;
      report: (message: string) => void;
    },
): Promise<FailedInstall[]> {
  const { files, plans, registries, limits } = job;
  const { sandbox } = bare;
  const known = registries === "withheld" ? [] : registries;
  // The proxy puts the real token in the place of this one.
  const tokens = tokenVariables(job.tokenNames, known.length > 0 ? "added-by-the-proxy" : "");
  const env = { ...tokens, ...bare.env, ...installerSettings(restored, bare.node) };
  const argv = scopesCommand(known);
  if (argv) await sandbox.run({ argv, cwd: sandbox.home, env });

  const failed: FailedInstall[] = [];
  const refusals = new Set<string>();
  for (const plan of plans) {
    const { directory, ecosystem } = plan;
    job.report(`Installing ${subjectOf(plan)}`);
    const python = job.runtimes.pythons.get(plan.python ?? "");
    const variables = withOwnRegistry(env, files, directory);
    try {
      await carryOut(
        restored.isCurrent ? whenKept(plan) : plan,
        { ...bare, env },
        { python, limits, variables },
      );
    } catch (error) {
      if (!(error instanceof RunFailure) || error.failure.kind !== "install-failed") throw error;
      const denials = await sandbox.denials();
      const seen = (denials.registries ?? []).filter(
        (origin) => refusals.size < refusals.add(origin).size,
      );
      const failure = explainRefusal(error.failure, { registries, seen, files, directory });
      if (failed.length + 1 === plans.length) throw new RunFailure(failure);
      failed.push({ directory, ecosystem, failure: explainByDenials(failure, denials) });
    }
  }
  return failed;
}

function whenKept(plan: InstallPlan): InstallPlan {
  if (!plan.keeps) return plan;
  const steps = plan.steps.flatMap((step) =>
    step.whenKept === undefined ? step : (step.whenKept ?? []),
  );
  return { ...plan, steps };
}
