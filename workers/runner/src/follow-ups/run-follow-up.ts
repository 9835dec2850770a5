import { lstat, realpath } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import type { ClaimedStep, StepOutcome } from "@proctor/platform";
import { removeFolder } from "@proctor/sandbox";
import { readCommittedFiles } from "../checkout/committed-files.ts";
import { commitWorkspaces } from "../checks/commit-workspaces.ts";
import { installCheckout } from "../execute/install-checkout.ts";
import { RUN_LIMITS } from "../execute/limits.ts";
import type { SandboxSetting } from "../execute/project-sandbox.ts";
import { surveyCheckout } from "../execute/survey-checkout.ts";
import { type RunContext, withCheckout } from "../execute/with-checkout.ts";
import type { FollowUp, FollowUpTools } from "./follow-up.ts";
import { sandboxedJobs } from "./sandboxed-jobs.ts";

/** Checks out and installs as the score did, and hands over to the run's kind. */
export function runFollowUp(
  followUp: FollowUp,
  { attempt, job, input }: Pick<ClaimedStep, "attempt" | "job"> & { input: unknown },
  setting: SandboxSetting,
  context: RunContext & Pick<FollowUpTools, "countThroughout">,
): Promise<StepOutcome> {
  const root = setting.workspace.checkout;
  return withCheckout(job, setting, context, async (checkout) => {
    const { background, onProgress } = checkout;
    const survey = await surveyCheckout(root, { draft: undefined, changed: undefined }, () => {});
    const { signal } = setting;
    const isCommitted = await readCommittedFiles(root, { limits: RUN_LIMITS.checkout, signal });
    const installed = followUp.readsOnly
      ? undefined
      : await installCheckout(job, setting, context, { ...checkout, survey });
    const mask = (text: string): string => background.mask(text);
    const result = await followUp.run(input as never, {
      attempt,
      root,
      isCommitted,
      config: survey.config,
      signal,
      onProgress,
      runJob: installed
        ? sandboxedJobs(installed, { onProgress, mask, isolates: followUp.isolatesJobs })
        : () => Promise.reject(new Error("A run that only reads has no sandbox.")),
      commitWorkspaces: (own) =>
        commitWorkspaces(job, { ...setting, signal: own }, context, checkout),
      workspace: setting.workspace,
      mask,
      countThroughout: context.countThroughout,
      hide: (paths) => removeInside(root, paths),
    });
    return { result };
  });
}

export async function removeInside(checkout: string, paths: readonly string[]): Promise<void> {
  for (const path of paths) {
    const place = await placeInside(checkout, path);
    if (place !== undefined) await removeFolder(place);
  }
}

/** Where a path is on the host, if it exists and does not lead outside. A link is not followed. */
export async function placeInside(checkout: string, path: string): Promise<string | undefined> {
  const root = await realpath(checkout);
  const wanted = join(root, path);
  const folder = await realpath(dirname(wanted)).catch(() => "");
  if (!(folder + sep).startsWith(root + sep)) return undefined;
  const place = join(folder, basename(wanted));
  return (await lstat(place).catch(() => undefined)) && place;
}
