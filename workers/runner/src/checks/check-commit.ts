import { type CheckOptions, check, withChange } from "@proctor/check";
import { RunFailure, badUsage } from "@proctor/core";
import type { CheckResult, StepOutcome } from "@proctor/platform";
import type { CheckedOutCommit } from "../checkout/check-out.ts";
import { explainFailure } from "../execute/explain-failures.ts";
import { CHECK_LIMITS, duration } from "../execute/limits.ts";
import type { SandboxSetting } from "../execute/project-sandbox.ts";
import { type RepositoryJob, type RunContext, withCheckout } from "../execute/with-checkout.ts";
import { commitWorkspaces } from "./commit-workspaces.ts";
import { maskCheck } from "./mask-reports.ts";
import { staticGatesApart } from "./static-gates-apart.ts";

export interface CheckContext extends RunContext {
  onCheckout: (commit: CheckedOutCommit) => Promise<void>;
  /** Gets what the static gates found, before any other starts. */
  saveSoFar: (result: CheckResult) => Promise<void>;
  /** Asked once, before the first sandbox. It throws a `RunFailure` at a plan's limit. */
  fund: () => Promise<"funded" | "awaits-approval">;
  /** For the gates that run code, together. */
  seconds?: number;
}

const HOW_TO_APPROVE =
  "If that is meant, someone else with write access has to approve this commit in a review.";

/** Judges a pull request or a merge group. Throws only on abort, or for a fault of Proctor's own. */
export function checkCommit(
  job: RepositoryJob,
  setting: SandboxSetting,
  context: CheckContext,
): Promise<StepOutcome> {
  return withCheckout(job, setting, context, async (checkout) => {
    const { commit, background, onProgress } = checkout;
    await context.onCheckout(commit);
    onProgress({ type: "progress", phase: "check", message: "Comparing the tests" });
    const root = setting.workspace.checkout;
    const source = { root, base: commit.change?.baseCommit, head: commit.sha };
    const statics = await staticGatesApart(source, setting);

    using deadline = failAfter(context.seconds ?? CHECK_LIMITS.seconds);
    const signal = AbortSignal.any([setting.signal, deadline.signal]);
    await using workspaces = commitWorkspaces(job, { ...setting, signal }, context, checkout);
    let funding: ReturnType<CheckContext["fund"]> | undefined;
    let awaitsApproval = false;
    const open: CheckOptions["open"] = async (place) => {
      awaitsApproval = (await (funding ??= context.fund())) === "awaits-approval";
      if (awaitsApproval) throw fromAFork();
      return workspaces.open(place).catch((error: unknown) => {
        throw error instanceof RunFailure
          ? new RunFailure(explainFailure(error.failure, background))
          : error;
      });
    };

    const report = await withChange(source, async (change) => {
      const options = { change, statics, onProgress, signal, howToApprove: HOW_TO_APPROVE };
      const whyNotRun = "The run ended before this gate had.";
      await context.saveSoFar({ report: await check({ ...options, open: undefined, whyNotRun }) });
      return check({ ...options, open });
    });
    const result = { report: maskCheck(report, background.mask) };
    return { check: awaitsApproval ? { ...result, awaitsApproval } : result };
  });
}

function failAfter(seconds: number): { signal: AbortSignal } & Disposable {
  const controller = new AbortController();
  const failure = new RunFailure({
    kind: "limit-reached",
    message: `The check took longer than ${duration(seconds)}, and was stopped.`,
    advice: "Split the change, or lower check.budget in proctor.yaml.",
  });
  const timer = setTimeout(() => controller.abort(failure), seconds * 1000);
  return { signal: controller.signal, [Symbol.dispose]: () => clearTimeout(timer) };
}

function fromAFork(): RunFailure {
  return badUsage(
    "This runs the code of a fork.",
    "Someone with write access has to approve that.",
  );
}
