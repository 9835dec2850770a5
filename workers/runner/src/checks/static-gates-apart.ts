import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { ChangeSource, StaticResult } from "@proctor/check";
import { type Failure, type FileEdit, RunFailure } from "@proctor/core";
import { hostRunner } from "@proctor/sandbox";
import { localEnvironment } from "../checkout/git-environment.ts";
import { CHECK_LIMITS, failIfLimitReached } from "../execute/limits.ts";
import { logTail } from "../execute/log-tail.ts";
import type { SandboxSetting } from "../execute/project-sandbox.ts";

export interface StaticRequest extends ChangeSource {
  /** Judges these, made where the change ends, in place of the change. */
  edits?: readonly FileEdit[];
}

export type StaticAnswer = StaticResult | { failure: Failure };

const PROGRAM = join(import.meta.dirname, "static-gates-process.ts");

/**
 * Scope and policy only read git objects, but parsing them could hold the worker past its lease, or
 * crash it. So they have a process of their own, with none of the worker's variables.
 */
export async function staticGatesApart(
  request: StaticRequest,
  { workspace, signal }: Pick<SandboxSetting, "workspace" | "signal">,
): Promise<StaticResult> {
  const file = join(workspace.scratch, "static-gates.json");
  await writeFile(file, JSON.stringify(request));
  const limits = CHECK_LIMITS.staticGates;
  const host = hostRunner({ limits, signal });
  const log = logTail();
  const result = await host
    .run({
      argv: [process.execPath, `--max-old-space-size=${CHECK_LIMITS.heapMegabytes}`, PROGRAM, file],
      cwd: workspace.scratch,
      env: localEnvironment(process.env),
      onOutput: log.add,
    })
    .finally(() => host.close());
  const advice = "Split the change, or leave generated tests out of it.";
  failIfLimitReached(result, { activity: "Comparing the tests", limits, advice, log: "" });
  if (result.exitCode !== 0) {
    const message = "Comparing the tests stopped before it finished.";
    throw new RunFailure({ kind: "internal", message, advice, log: log.text() });
  }
  const answer = JSON.parse(await readFile(file, "utf8")) as StaticAnswer;
  if ("failure" in answer) throw new RunFailure(answer.failure);
  return answer;
}
