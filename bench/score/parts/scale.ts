import { megabytes, times } from "../../measure/markdown.ts";
import type { Notebook } from "../../measure/notebook.ts";
import { ranATest } from "../fault.ts";
import type { Options } from "../options.ts";
import { generatedProject } from "../projects/generated-project.ts";
import { openWorkspace } from "../projects/workspace.ts";
import { type Run, conditionsOf, runCold, runSchema } from "../run-tool.ts";
import type { Target } from "../targets.ts";
import { proctor } from "../tools/proctor.ts";

const MODULES = 3;
const MOST_GROWTH = 1.5;
const MOST_BYTES_A_WORKER = 1e9;

/** Each pair is one project, and the same with ten times the modules and tests. */
export const SCALE_PAIRS = (["pytest", "vitest"] as const).map(
  (runner) => [generatedProject(runner, MODULES), generatedProject(runner, 10 * MODULES)] as const,
);

export async function scale(
  pair: (typeof SCALE_PAIRS)[number],
  { folder, workers, limitSeconds }: Options,
  notebook: Notebook,
): Promise<Target[]> {
  const name = `Ten times the faults, ${pair[0].runner}`;
  const time = { name: `${name}: CPU time per fault`, reach: `under ${MOST_GROWTH}×` };
  const runs: Run[] = [];
  for (const project of pair) {
    const workspace = await openWorkspace(project, folder);
    const trial = { tool: proctor, workspace, workers, limitSeconds };
    const { value, error } = await notebook.record({
      name: `${project.name}/proctor/run-1`,
      conditions: conditionsOf(trial),
      schema: runSchema,
      take: () => runCold(trial),
    });
    if (error !== undefined) return [{ ...time, measured: "failed", standing: "short", error }];
    runs.push(value);
  }
  const counts = runs.map(({ faults }) => faults.filter(ranATest).length);
  const [small = NaN, large = NaN] = runs.map(
    ({ cpuSeconds }, index) => cpuSeconds / (counts[index] ?? NaN),
  );
  const bytes = Math.max(...runs.map(({ peakBytes }) => peakBytes)) / workers;
  const each = [small, large].map((value) => `${(value * 1000).toFixed(1)} ms`).join(" to ");
  return [
    {
      ...time,
      measured: `${times(large / small)} (${each}; ${counts.join(" to ")} faults)`,
      standing: large / small < MOST_GROWTH ? "reached" : "short",
    },
    {
      name: `${name}: memory a worker`,
      reach: `under ${megabytes(MOST_BYTES_A_WORKER)}`,
      measured: megabytes(bytes),
      standing: bytes < MOST_BYTES_A_WORKER ? "reached" : "short",
    },
  ];
}
