import { execFile } from "node:child_process";
import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { type Progress, RunFailure } from "@proctor/core";
import { readUntrustedFile, removeFolder } from "@proctor/sandbox";
import type { Job, RunJob } from "@proctor/spec";
import { z } from "zod";
import type { Installed } from "../execute/install-checkout.ts";
import { JOB_LIMITS, megabytes } from "../execute/limits.ts";
import { type Mask, maskFailure, maskTestOutput } from "../execute/mask-variables.ts";
import { parseJson } from "../execute/parse-json.ts";
import type { SandboxSetting } from "../execute/project-sandbox.ts";
import { crashed, runCli } from "../execute/run-cli.ts";

const INPUT = "input.json";
const OUTPUT = "output.json";

interface Options {
  onProgress: (progress: Progress) => void;
  mask: Mask;
  isolates: boolean;
}

export function sandboxedJobs(
  { setting, scorer, variables }: Pick<Installed, "setting" | "scorer" | "variables">,
  { onProgress, mask, isolates }: Options,
): RunJob {
  return async (job, input) => {
    const own = await mkdtemp(join(setting.workspace.scratch, "job-"));
    await using _removing = { [Symbol.asyncDispose]: () => removeFolder(own) };
    const folder = join(own, "output");
    await mkdir(folder);
    await writeFile(join(folder, INPUT), JSON.stringify(input));
    const output = await runCli(isolates ? await isolated(setting, own) : setting, {
      scorer,
      variables,
      onProgress,
      folder,
      limits: JOB_LIMITS.execute,
      argv: (seen, workers) => ["job", ...workers, job.name, join(seen, INPUT), join(seen, OUTPUT)],
      activity: "Running the project's code",
      advice: "Look for a test or a set-up command that hangs, or that prints without end.",
      read: (end) => {
        if (end.exitCode !== 0) throw crashed(`The ${job.name} job`, end);
        return readOutput(job, join(folder, OUTPUT));
      },
    }).catch((error: unknown) => {
      throw error instanceof RunFailure ? new RunFailure(maskFailure(error.failure, mask)) : error;
    });
    return maskTestOutput(output, mask);
  };
}

/** HOME starts as the install left it, since that is where a package manager is put. */
async function isolated(setting: SandboxSetting, scratch: string): Promise<SandboxSetting> {
  const home = join(setting.workspace.scratch, "home");
  await mkdir(home, { recursive: true });
  await promisify(execFile)("cp", ["-a", home, scratch], { signal: setting.signal });
  return { ...setting, workspace: { ...setting.workspace, scratch }, isReadOnly: true };
}

/** The repository's code could write where the output is, so nothing about it is taken on trust. */
async function readOutput<Output>(
  job: Pick<Job<unknown, Output>, "name" | "output">,
  path: string,
): Promise<Output> {
  const file = await readUntrustedFile(path, JOB_LIMITS.outputBytes);
  if ("problem" in file && file.problem === "too-large") {
    throw new RunFailure({
      kind: "limit-reached",
      message: `The ${job.name} job wrote more than ${megabytes(JOB_LIMITS.outputBytes)}.`,
      advice: "Give it less to do at a time.",
    });
  }
  const data = "bytes" in file ? parseJson(file.bytes.toString()) : undefined;
  if (z.validate(job.output, data)) return job.output.parse(data);
  throw new RunFailure({
    kind: "internal",
    message: `The ${job.name} job finished, but what it wrote cannot be read.`,
    advice: "Run it again.",
  });
}
