import { delimiter, join } from "node:path";
import {
  type Change,
  type Progress,
  RunFailure,
  type ScoreEvent,
  type ScoreReport,
} from "@proctor/core";
import { eventReader } from "./event-reader.ts";
import { type RunLimits, failIfLimitReached } from "./limits.ts";
import { logTail } from "./log-tail.ts";
import { CLI_DIST, PROCTOR_ROOT, TOOLCHAIN } from "./proctor-paths.ts";
import { type SandboxSetting, openProjectSandbox } from "./project-sandbox.ts";
import { SMALLER_RUN_ADVICE, readReport } from "./read-report.ts";

const REPORT = "report.json";
const NODE = join(TOOLCHAIN, "bin", "node");
const KILLED = 137;

/** Execute: scores an installed checkout with the bundled CLI, in a sandbox with no network. */
export async function runScorer(
  setting: SandboxSetting,
  options: {
    limits: RunLimits;
    onProgress: (progress: Progress) => void;
    change?: Change | undefined;
    cliDist?: string;
  },
): Promise<ScoreReport> {
  const { limits, onProgress, change, cliDist = CLI_DIST } = options;
  const cli = { source: cliDist, target: "/opt/proctor/dist" };
  const packages = {
    source: join(PROCTOR_ROOT, "node_modules"),
    target: "/opt/proctor/node_modules",
  };
  const output = { source: setting.workspace.output, target: "/output", writable: true };
  await using project = await openProjectSandbox(setting, {
    mounts: [cli, packages, output],
    network: "none",
    limits: limits.execute,
  });
  const { sandbox, root, env } = project;

  const log = logTail();
  let outcome: ScoreEvent | undefined;
  const readEvents = eventReader((event) => {
    if (event.type === "progress") onProgress(event);
    else outcome = event;
  }, log.add);
  const bundle = join(sandbox.pathOf(cli), "proctor.js");
  const report = join(sandbox.pathOf(output), REPORT);
  const result = await sandbox.run({
    // The only verdicts that a new checkout could hold are ones that were committed to it.
    argv: [NODE, bundle, "score", "--json", "--no-cache", "--report", report, ...flagsFor(change)],
    cwd: root,
    // A `test:` command finds the project's Python, as in a developer's shell.
    env: { ...env, PATH: join(root, ".venv", "bin") + delimiter + env.PATH },
    onOutput: (text, stream) => (stream === "stdout" ? readEvents(text) : log.add(text)),
  });
  readEvents("\n");

  failIfLimitReached(result, {
    activity: "Scoring",
    limits: limits.execute,
    advice: SMALLER_RUN_ADVICE,
    log: log.text(),
  });
  if (outcome?.type === "failed") throw new RunFailure(outcome.failure);
  if (!outcome || result.exitCode !== 0) throw crashed(result.exitCode, log.text());
  return readReport(join(setting.workspace.output, REPORT), limits.reportBytes);
}

function flagsFor(change: Change | undefined): string[] {
  const [base] = change?.ancestors ?? [];
  return base ? ["--base", base, ...(change?.blocks ? ["--confirm"] : [])] : [];
}

function crashed(exitCode: number, log: string): RunFailure {
  const wasKilled = exitCode === KILLED;
  return new RunFailure({
    kind: "internal",
    message: wasKilled
      ? "The scorer was killed before it finished."
      : `The scorer stopped before it finished (exit code ${exitCode}).`,
    advice: wasKilled
      ? "The machine may have run out of memory. Free some and run it again."
      : "Run it again. If it happens again, try `proctor score` in a clone of the repository.",
    log,
  });
}
