import { z } from "zod";
import { seconds } from "../../measure/markdown.ts";
import { meterToEnd } from "../../measure/meter.ts";
import type { Notebook } from "../../measure/notebook.ts";
import { digest } from "../../measure/statistics.ts";
import type { Options } from "../options.ts";
import { ORDINARY_SUITE } from "../ordinary-suite.ts";
import { type Workspace, startCold } from "../projects/workspace.ts";
import { conditionsOf, runTool } from "../run-tool.ts";
import type { Target } from "../targets.ts";
import { proctor } from "../tools/proctor.ts";

const ALLOWANCE_SECONDS = 2;

/** Scores twice with nothing changed, and holds the second run against one run of the suite. */
export async function rerun(
  workspace: Workspace,
  { workers, limitSeconds }: Options,
  notebook: Notebook,
): Promise<Target> {
  const { project } = workspace;
  const trial = { tool: proctor, workspace, workers, limitSeconds };
  const { value, error } = await notebook.record({
    name: `${project.name}/proctor/rerun`,
    conditions: conditionsOf(trial),
    schema: z.object({ again: z.number(), suite: z.number(), sameVerdicts: z.boolean() }),
    async take() {
      using start = await startCold(workspace, []);
      const first = await runTool(trial, start);
      const second = await runTool(trial, start);
      const suite = () => meterToEnd(ORDINARY_SUITE[project.runner], { ...start, limitSeconds });
      // The suite's own caches are warm too on the run that is timed.
      await suite();
      return {
        again: second.wallSeconds,
        suite: (await suite()).wallSeconds,
        sameVerdicts: digest(first.faults) === digest(second.faults),
      };
    },
  });
  const target = { name: `Rerun, ${project.name}`, reach: `under ${ALLOWANCE_SECONDS} s + suite` };
  if (error !== undefined) return { ...target, measured: "failed", standing: "short", error };
  const { again, suite, sameVerdicts } = value;
  return {
    ...target,
    measured: `${seconds(again)}; suite ${seconds(suite)}${sameVerdicts ? "" : "; verdicts differ"}`,
    standing: sameVerdicts && again < ALLOWANCE_SECONDS + suite ? "reached" : "short",
  };
}
