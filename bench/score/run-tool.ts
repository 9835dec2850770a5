import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { type Reading, lastWords, meterToEnd, totalUsage, usageSchema } from "../measure/meter.ts";
import { faultSchema, ranATest } from "./fault.ts";
import { type ColdStart, type Workspace, startCold } from "./projects/workspace.ts";
import type { Tool } from "./tools/tool.ts";

export const runSchema = usageSchema.extend({
  faults: z.array(faultSchema),
  testSeconds: z.number().optional(),
});

export type Run = z.infer<typeof runSchema>;

export interface Trial {
  tool: Tool;
  workspace: Workspace;
  workers: number | undefined;
  limitSeconds: number;
}

/** Everything that a trial's figures rest on, apart from the machine. */
export function conditionsOf({ tool, workspace, workers, limitSeconds }: Trial): unknown {
  const job = { project: workspace.project, workers };
  const setUp = [tool.packages(job.project), tool.build?.(), tool.configure?.(job), tool.env];
  return [workspace.identity, setUp, tool.commands(job), limitSeconds];
}

export async function runCold(trial: Trial): Promise<Run> {
  const { tool, workspace, workers } = trial;
  using start = await startCold(workspace, tool.packages(workspace.project));
  const settings = tool.configure?.({ project: workspace.project, workers }) ?? {};
  for (const [path, text] of Object.entries(settings)) appendFileSync(join(start.cwd, path), text);
  return await runTool(trial, start);
}

/** Runs a tool on the workspace as it stands. */
export async function runTool(trial: Trial, { cwd, env }: ColdStart): Promise<Run> {
  const { tool, workspace, workers, limitSeconds } = trial;
  const { project } = workspace;
  const launch = { cwd, env: { ...env, ...tool.env }, limitSeconds };
  const readings: Reading[] = [];
  for (const argv of tool.commands({ project, workers })) {
    readings.push(await meterToEnd(argv, launch, tool.exitCodes));
  }
  try {
    const findings = tool.findings({
      project,
      cwd,
      stdout: readings.map(({ stdout }) => stdout).join(""),
      read: (path) => readFileSync(join(cwd, path), "utf8"),
      source: (path) => readFileSync(join(workspace.source, path), "utf8"),
    });
    if (!findings.faults.some(ranATest)) throw new Error("No fault ran a test.");
    return { ...totalUsage(readings), ...findings };
  } catch (error) {
    throw new Error([String(error), ...readings.map(lastWords)].join("\n"), { cause: error });
  }
}
