import { type Failure, type ModelRole, modelChoiceText } from "@proctor/core";
import { openModels } from "@proctor/models";
import {
  type ClaimedStep,
  type StepOutcome,
  beginRooms,
  recordCommit,
  recordRoomCall,
} from "@proctor/platform";
import { ROOMS_BUDGET, readProduct, hiddenPaths } from "@proctor/rooms";
import { withModels } from "../agents/lend-models.ts";
import { readCommittedFiles } from "../checkout/committed-files.ts";
import { commitsOffBranch } from "../checkout/fetch-revision.ts";
import { openGit } from "../checkout/git.ts";
import { installCheckout } from "../execute/install-checkout.ts";
import { RUN_LIMITS } from "../execute/limits.ts";
import type { SandboxSetting } from "../execute/project-sandbox.ts";
import { surveyCheckout } from "../execute/survey-checkout.ts";
import { type RunContext, withCheckout } from "../execute/with-checkout.ts";
import { withinTime } from "../execute/within-time.ts";
import type { FollowUpTools } from "../follow-ups/follow-up.ts";
import { removeInside } from "../follow-ups/run-follow-up.ts";
import { planInstalls } from "../prepare/plan-installs.ts";
import { outlastOutage } from "../steps/outlast-outage.ts";
import { fixWork } from "./fix-work.ts";
import { requirePrices } from "./require-prices.ts";
import type { RoomWork } from "./room-work.ts";
import { roomsWork } from "./rooms-work.ts";
import { sandboxHost } from "./sandbox-host.ts";

const WORK: Record<"room" | "fix", RoomWork> = { room: roomsWork, fix: fixWork };
const UNSANDBOXED: Failure = {
  kind: "sandbox-unavailable",
  message: "Rooms run only in a sandbox, and this worker has none.",
  details: [],
  advice:
    "Give it Docker, or bubblewrap on Linux. PROCTOR_ALLOW_UNSANDBOXED does not apply to rooms.",
};
const NO_INPUTS = { variables: {}, conditions: "", verdictLines: undefined };
const READING = { activity: "Reading the scenarios", advice: "Use fewer or shorter scenarios." };

/** Reads the scenarios before any of the repository's code has run, and takes them out before any room opens. */
export function runRoomStep(
  {
    attempt,
    job,
    kind,
    input,
  }: Pick<ClaimedStep, "attempt" | "job"> & { kind: keyof typeof WORK; input: unknown },
  setting: SandboxSetting,
  context: RunContext & Pick<FollowUpTools, "countThroughout"> & { isSandboxed: boolean },
): Promise<StepOutcome> {
  if (!context.isSandboxed) return Promise.resolve({ failure: UNSANDBOXED });
  const { signal: stopped, workspace } = setting;
  const root = workspace.checkout;
  return withCheckout(job, setting, context, async (checkout) => {
    const { commit } = checkout;
    await outlastOutage(() => recordCommit(attempt, commit), stopped);
    const survey = await surveyCheckout(root, { draft: undefined, changed: undefined }, () => {});
    const { config } = survey;
    const product = withinTime(() => readProduct(root, config.rooms), undefined, READING);
    const { scenarios } = product.config;
    const work = WORK[kind].plan(input as never, product);
    const { budget, spent, ...allowed } = await outlastOutage(
      () => beginRooms(attempt, scenarios),
      stopped,
    );
    const forGit = { limits: RUN_LIMITS.checkout, signal: stopped };
    const isCommitted = await readCommittedFiles(root, forGit);
    await using git = openGit(root, forGit);
    const offBranch = await commitsOffBranch(git);
    const hidden = withinTime(() => hiddenPaths(survey.files), undefined, READING);

    // A score installs only projects that have tests. Naming a command for them takes the root's in too.
    survey.plans = withinTime(() =>
      planInstalls(survey.files, { ...config, test: config.test ?? "" }),
    );
    const withoutVariables = { ...context, readInputs: () => Promise.resolve(NO_INPUTS) };
    const installed = await installCheckout(job, setting, withoutVariables, {
      ...checkout,
      survey,
      // A tag can name a commit that nobody reviewed, whose install the default branch must not inherit.
      ownsNoCache: offBranch > 0,
    });
    await removeInside(root, [scenarios, ...hidden]);
    const host = await sandboxHost(installed);

    const onProgress = (message: string): void =>
      checkout.onProgress({ type: "progress", phase: "rooms", message });
    const lender = { ...context, attempt, config, signal: stopped };
    const result = await withModels(lender, WORK[kind], ({ settings, ...lent }) => {
      if (product.config.limits.dollars !== undefined) requirePrices(settings);
      const models = openModels(
        { ...settings, budget: { ...budget, calls: ROOMS_BUDGET.calls } },
        {
          ...lent,
          spent,
          onRetry: onProgress,
          onCall: (call) => outlastOutage(() => recordRoomCall(attempt, call), stopped),
        },
      );
      const nameOf = (role: ModelRole): string => {
        const choice = settings.roles[role];
        return choice ? modelChoiceText(choice) : "";
      };
      const modelNames = { room: nameOf("room"), operator: nameOf("operator") };
      const keys = Object.values(settings.roles).flatMap(({ key }) => key ?? []);
      const place = { attempt, root, commit, depth: commit.depth - offBranch, isCommitted, host };
      return work({
        ...allowed,
        ...place,
        models,
        modelNames,
        keys,
        onProgress,
        stopped,
        signal: lent.signal,
      });
    });
    return { result };
  });
}
