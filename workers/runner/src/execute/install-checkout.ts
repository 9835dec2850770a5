import { cacheOwner } from "@proctor/core";
import type { StepInputs } from "@proctor/platform";
import { absentContent } from "../checkout/absent-content.ts";
import { prepare } from "../prepare/prepare.ts";
import { tokenVariables } from "../prepare/registries/registry-settings.ts";
import { RUN_LIMITS } from "./limits.ts";
import { maskOf } from "./mask-variables.ts";
import type { SandboxSetting } from "./project-sandbox.ts";
import { type Scorer, stageScorer } from "./stage-scorer.ts";
import type { Survey } from "./survey-checkout.ts";
import type { Checkout, RepositoryJob, RunContext } from "./with-checkout.ts";

export interface Installed extends StepInputs {
  /** With the project's own runtimes. */
  setting: SandboxSetting;
  scorer: Scorer;
}

interface ToInstall extends Checkout {
  survey: Survey;
  /** It may read only the default branch's caches. */
  ownsNoCache?: boolean;
}

/** Gets all that the CLI needs to run in a checkout, and fills in the background. */
export async function installCheckout(
  job: RepositoryJob,
  setting: SandboxSetting,
  context: RunContext,
  { commit, background, onProgress, survey, ownsNoCache }: ToInstall,
): Promise<Installed> {
  const { sha, branch, change } = commit;
  background.absent = absentContent(survey.files);
  const unsetTokens = tokenVariables(survey.tokenNames, "");

  const registries = await context.readRegistries();
  // An earlier commit of a change that can be blocked could have doctored a cache of its own.
  const origin = job.draft === undefined ? "" : "trial";
  const owner = ownsNoCache || change?.blocks ? undefined : cacheOwner({ ...job, branch, origin });
  const owners = { repositoryId: job.repositoryId, owner, defaultBranch: job.defaultBranch };
  const { runtimes, failedInstalls } = await prepare(setting, survey, {
    commit: sha,
    owners,
    registries,
    limits: RUN_LIMITS.prepare,
    onProgress,
  });
  background.failedInstalls = failedInstalls;

  const scorer = await stageScorer(setting.dataDir);
  const inputs = await context.readInputs(
    JSON.stringify([scorer.digest, setting.containers?.imageId, runtimes.node?.target]),
  );
  background.mask = maskOf(Object.values(inputs.variables));
  const variables = { ...unsetTokens, ...inputs.variables };
  return { ...inputs, variables, scorer, setting: { ...setting, runtimes } };
}
