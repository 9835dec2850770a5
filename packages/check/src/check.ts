import {
  type Analysis,
  type CheckReport,
  type GateName,
  RunFailure,
  gateName,
} from "@proctor/core";
import { baseConfig } from "./change/base-config.ts";
import type { CheckOptions } from "./check-options.ts";
import type { GateContext } from "./gate-context.ts";
import { baseAnalysis } from "./ownership/base-analysis.ts";
import { judgeOwnership } from "./ownership/ownership.ts";
import { plannedCommands } from "./planned-commands.ts";
import { buildReport } from "./report/build-report.ts";
import type { Outcome } from "./report/outcome.ts";
import { type StaticResult, runStaticGates } from "./static-gates.ts";
import { judgeStrength } from "./strength/strength.ts";
import { faringOtherwise } from "./test-runs/faring-otherwise.ts";
import { judgeValidation } from "./validation/validation.ts";
import type { OpenWorkspace } from "./workspace/workspace.ts";

const RUNNING_GATES: [GateName, (context: GateContext) => Promise<Outcome>][] = [
  ["ownership", judgeOwnership],
  ["validation", judgeValidation],
  ["strength", judgeStrength],
];

/** Judges a change by the gates asked for, under its base's config. */
export async function check(options: CheckOptions): Promise<CheckReport> {
  const { change, gates = gateName.options, open, approveCommands, signal } = options;
  const config = await baseConfig(change);
  const statics = options.statics ?? (await runStaticGates(change, config, gates));
  const outcomes = { ...statics.outcomes };
  const known = { ...statics, change, config };
  const running = RUNNING_GATES.filter(([name]) => gates.includes(name));
  const commands =
    open && approveCommands && running.length > 0 ? await plannedCommands(known, gates) : [];
  const mayRun = commands.length === 0 || (await approveCommands?.(commands));
  let context: Promise<GateContext> | undefined;

  const notRun = (why: string): Outcome => ({ summary: "not run", found: [], missing: [why] });
  const reportSoFar = (): CheckReport => buildReport(change.baseCommit, outcomes);
  for (const [name, judge] of running) {
    if (options.stopsEarly && reportSoFar().verdict !== "passed") break;
    try {
      signal.throwIfAborted();
      outcomes[name] =
        open && mayRun
          ? await judge(await (context ??= contextOf(known, open, options)))
          : notRun(options.whyNotRun ?? "The tests were not run.");
    } catch (error) {
      const cause: unknown = signal.aborted ? signal.reason : error;
      if (!(cause instanceof RunFailure)) throw cause;
      const { message, details, advice } = cause.failure;
      outcomes[name] = notRun([message, ...details.slice(0, 3), advice].join(" "));
    }
  }
  return reportSoFar();
}

async function contextOf(
  known: Pick<GateContext, "change" | "config"> & StaticResult,
  open: OpenWorkspace,
  { places, analysis, howToApprove }: CheckOptions,
): Promise<GateContext> {
  const { base, head } = places ?? {
    base: { commit: known.change.baseCommit },
    head: { commit: known.change.headCommit },
  };
  let found: Promise<Analysis> | undefined;
  const context: GateContext = {
    ...known,
    howToApprove,
    base: () => open(base),
    head: (patch = []) => open({ ...head, patch: [...(head.patch ?? []), ...patch] }),
    baseAnalysis: () => (found ??= baseAnalysis(context, analysis)),
  };
  context.touched = [...known.touched, ...(await faringOtherwise(context, known.neighbours))];
  return context;
}
