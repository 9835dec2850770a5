import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { type Progress, RunFailure } from "@proctor/core";
import { chooseLocalDriver, readUntrustedFile, removeFolder } from "@proctor/sandbox/local";
import type { RunJob } from "@proctor/spec";
import { z } from "zod";
import { jobOutput } from "./job-output.ts";
import { findProject, lendProject } from "./lend-project.ts";
import { CLI_PROGRAM, SANDBOX_PATH, cliFiles } from "./proctor-files.ts";
import { findRuntimes } from "./runtimes.ts";

const LIMITS = { seconds: 2 * 3600, outputBytes: 20 << 20 };
const MAX_RESULT_BYTES = 100 << 20;
const UNSANDBOXED =
  "There is no sandbox, so code that a model wrote runs with your files and network, and could read any criteria.";

export interface LocalJobSetting {
  root: string;
  /** Files and folders, from the root, that no job may see. `.proctor` and `.git` never are seen. */
  hidden?: readonly string[];
  onProgress: (progress: Progress) => void;
  signal: AbortSignal;
}

/** Runs each job under bubblewrap, on a copy of the project that is then discarded. */
export async function localJobs(setting: LocalJobSetting): Promise<RunJob> {
  const { hidden = [], onProgress, signal } = setting;
  const choice = await chooseLocalDriver({
    allowUnsandboxed: z.stringbool().catch(false).parse(process.env.PROCTOR_ALLOW_UNSANDBOXED),
    searchPath: SANDBOX_PATH,
  });
  if (choice.status === "unavailable") {
    throw new RunFailure({
      kind: "sandbox-unavailable",
      message: "This command runs code only in a sandbox, and there is none.",
      details: [choice.reason],
      advice:
        "Install bubblewrap. To run it with your own files and network instead, set PROCTOR_ALLOW_UNSANDBOXED=1.",
    });
  }
  const isSandboxed = choice.status === "sandboxed";
  if (!isSandboxed) console.error(UNSANDBOXED);
  const root = realpathSync(setting.root);
  const runtimes = await findRuntimes(await findProject(root));

  return async (job, input) => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "proctor-job-")));
    try {
      const exchange = { source: join(folder, "job"), target: "/job", writable: true };
      mkdirSync(exchange.source);
      writeFileSync(join(exchange.source, "input.json"), JSON.stringify(input));
      const project = isSandboxed ? await lendProject(root, hidden, join(folder, "project")) : [];
      const sandbox = await choice.driver.open({
        mounts: [...cliFiles(), ...runtimes.mounts, ...project, exchange],
        scratch: folder,
        network: "none",
        limits: LIMITS,
        signal,
      });
      const output = jobOutput(onProgress);
      const files = ["input.json", "output.json"].map((it) => join(sandbox.pathOf(exchange), it));
      const workers = ["--workers", `${availableParallelism()}`];
      const result = await sandbox
        .run({
          argv: [process.execPath, CLI_PROGRAM, "job", job.name, ...files, ...workers],
          cwd: root,
          env: { ...runtimes.env, LANG: "C.UTF-8", DO_NOT_TRACK: "1" },
          onOutput: output.take,
        })
        .finally(() => sandbox.close());
      if (result.exitCode !== 0) throw output.failure(result);
      const read = await readUntrustedFile(join(exchange.source, "output.json"), MAX_RESULT_BYTES);
      try {
        return job.output.parse(JSON.parse("bytes" in read ? read.bytes.toString() : ""));
      } catch {
        throw output.failure(result);
      }
    } finally {
      await removeFolder(folder);
    }
  };
}
