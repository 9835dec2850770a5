import type { Notebook, Outcome } from "../../measure/notebook.ts";
import { median } from "../../measure/statistics.ts";
import type { Options } from "../options.ts";
import type { Project } from "../projects/project.ts";
import type { Workspace } from "../projects/workspace.ts";
import { type Replay, replay, replaySample, replaySchema } from "../replay.ts";
import { type Run, conditionsOf, runCold, runSchema } from "../run-tool.ts";
import { proctor } from "../tools/proctor.ts";
import type { Tool } from "../tools/tool.ts";

/** One tool on one project. */
export interface Result {
  project: Project;
  tool: Tool;
  runs: Run[];
  /** Why a run failed. The tool then has no figure on this project. */
  error?: string;
  replay?: Outcome<Replay>;
  atDefaults?: Outcome<{ wallSeconds: number }>;
}

export function toolsFor(project: Project, { tools, thorough }: Options): Tool[] {
  return tools.filter(
    ({ runners, effort }) =>
      runners.includes(project.runner) && (effort !== "slow" || thorough || project.suitsSlowPeers),
  );
}

export async function compare(
  workspace: Workspace,
  options: Options,
  notebook: Notebook,
): Promise<Result[]> {
  const { project } = workspace;
  const { limitSeconds } = options;
  const results: Result[] = toolsFor(project, options).map((tool) => ({ project, tool, runs: [] }));
  const working = (): Result[] => results.filter(({ error }) => error === undefined);
  const run = (tool: Tool, label: string, workers?: number): Promise<Outcome<Run>> => {
    const trial = { tool, workspace, workers, limitSeconds };
    return notebook.record({
      name: `${project.name}/${tool.name}/${label}`,
      conditions: conditionsOf(trial),
      schema: runSchema,
      take: () => runCold(trial),
    });
  };

  // Tools take turns, so that a machine that slows down slows them all.
  for (let round = 1; round <= options.runs; round++) {
    for (const result of working()) {
      if (round > 1 && result.tool.effort !== "full" && !options.thorough) continue;
      const outcome = await run(result.tool, `run-${round}`, options.workers);
      if (outcome.error === undefined) result.runs.push(outcome.value);
      else result.error = outcome.error;
    }
  }

  for (const result of working()) {
    const { tool, runs } = result;
    if (options.parts.includes("defaults") && (tool.effort === "full" || options.thorough)) {
      result.atDefaults =
        tool.defaultWorkers === options.workers
          ? { value: { wallSeconds: median(runs.map(({ wallSeconds }) => wallSeconds)) } }
          : await run(tool, "defaults");
    }
    const peerShare = tool.effort === "full" ? 1 / 2 : 1 / 4;
    const size = tool === proctor ? options.replay : Math.ceil(options.replay * peerShare);
    const sample = replaySample(runs[0]?.faults ?? [], size, options.seed);
    if (sample.length === 0) continue;
    result.replay = await notebook.record({
      name: `${project.name}/${tool.name}/replay`,
      conditions: [workspace.identity, sample],
      schema: replaySchema,
      take: () => replay(workspace, sample, limitSeconds),
    });
  }
  return results;
}
