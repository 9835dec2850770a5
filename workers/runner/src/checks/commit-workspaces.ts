import { type OpenWorkspace, workspaceOver } from "@proctor/check";
import { CONFIG_FILE, type RunJob } from "@proctor/core";
import { checkOut } from "../checkout/check-out.ts";
import { installCheckout } from "../execute/install-checkout.ts";
import { RUN_LIMITS } from "../execute/limits.ts";
import type { SandboxSetting } from "../execute/project-sandbox.ts";
import { surveyCheckout } from "../execute/survey-checkout.ts";
import type { Checkout, RepositoryJob, RunContext } from "../execute/with-checkout.ts";
import { openWorkspace } from "../execute/workspace.ts";
import { sandboxedJobs } from "../follow-ups/sandboxed-jobs.ts";
import { repositoryFiles } from "../prepare/repository-files.ts";

export interface CommitWorkspaces extends AsyncDisposable {
  open: OpenWorkspace;
}

/**
 * Gives each commit a checkout, an install and sandboxes of its own, when it is first asked for. The
 * run's own checkout is only fetched from, so no code of the repository's can reach it.
 */
export function commitWorkspaces(
  job: RepositoryJob,
  setting: SandboxSetting,
  context: RunContext,
  fetched: Checkout,
): CommitWorkspaces {
  const { background, onProgress } = fetched;
  const source = setting.workspace.checkout;
  const opened = new AsyncDisposableStack();
  const installs = new Map<string, Promise<RunJob>>();

  async function install(sha: string): Promise<RunJob> {
    const own = { ...setting, workspace: opened.use(await openWorkspace(setting)) };
    const root = own.workspace.checkout;
    const options = { limits: RUN_LIMITS.checkout, signal: setting.signal };
    const commit = await checkOut({ source, commit: sha }, root, options);
    // For a change, the fetched checkout has been given its base's config.
    const draft = (await repositoryFiles(source)).read(CONFIG_FILE) ?? "";
    const survey = await surveyCheckout(root, { draft, changed: undefined }, () => {});
    const checkout = { ...fetched, commit, survey, ownsNoCache: true };
    const installed = await installCheckout(job, own, context, checkout);
    return sandboxedJobs(installed, { onProgress, mask: background.mask, isolates: true });
  }

  return {
    async open({ commit = fetched.commit.sha, patch }) {
      const installing = installs.get(commit) ?? install(commit);
      installs.set(commit, installing);
      return workspaceOver(await installing, patch);
    },
    [Symbol.asyncDispose]: () => opened.disposeAsync(),
  };
}
