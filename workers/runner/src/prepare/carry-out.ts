import { delimiter, join } from "node:path";
import { RunFailure } from "@proctor/core";
import type { Limits, Mount } from "@proctor/sandbox";
import { failIfLimitReached } from "../execute/limits.ts";
import { logTail } from "../execute/log-tail.ts";
import type { ProjectSandbox } from "../execute/project-sandbox.ts";
import type { InstallPlan, InstallStep } from "./install-plan.ts";

const ADVICE =
  "The log has the installer's reason. Mend that, or set `install:` in proctor.yaml to a command that works.";

/** Takes one plan's steps with these variables, once its tools have been fetched with the sandbox's own. */
export async function carryOut(
  plan: InstallPlan,
  project: ProjectSandbox,
  {
    python,
    limits,
    variables,
  }: { python: Mount | undefined; limits: Limits; variables: Record<string, string> },
): Promise<void> {
  const { sandbox } = project;
  const directory = join(project.root, plan.directory);
  const venv = join(directory, ".venv");
  const log = logTail();

  async function take(step: InstallStep, cwd: string, env: Record<string, string>): Promise<void> {
    log.add(`$ ${step.argv.join(" ")}\n`);
    const result = await sandbox.run({ argv: step.argv, cwd, env, onOutput: log.add });
    const activity = `Installing ${subjectOf(plan)}`;
    failIfLimitReached(result, { activity, limits, advice: ADVICE, log: log.text() });
    if (result.exitCode === 0 || step.optional) return;
    if (step.fallback) return take({ argv: step.fallback }, cwd, env);
    throw new RunFailure({
      kind: "install-failed",
      message: `${activity} failed.`,
      details: [`${step.argv.join(" ").slice(0, 1000)}: exit code ${result.exitCode}`],
      advice: ADVICE,
      log: log.text(),
    });
  }

  // Away from the project, whose settings are for its own packages.
  for (const argv of plan.tools) await take({ argv }, sandbox.home, project.env);
  const first = [
    ...(plan.activatesVenv ? [venv] : []),
    ...(python ? [sandbox.pathOf(python)] : []),
  ];
  const env = {
    ...variables,
    ...(plan.activatesVenv && { VIRTUAL_ENV: venv }),
    PATH: [...first.map((prefix) => join(prefix, "bin")), project.env.PATH].join(delimiter),
  };
  for (const step of plan.steps) await take(step, directory, env);
}

export function subjectOf({ directory, installer }: InstallPlan): string {
  return `the dependencies${directory === "." ? "" : ` of ${directory}`} with ${installer}`;
}
