import { setTimeout as sleep } from "node:timers/promises";
import { EXIT } from "../exit-codes.ts";
import type { CommandContext } from "../run-command.ts";
import { printEnding, runFollower } from "./follow-run.ts";
import { describeStatus } from "./output/status-text.ts";
import { recoverLostRun } from "./records/recover-run.ts";
import { findRun } from "./records/run-folders.ts";
import { askToCancel, loadStatus } from "./records/run-status.ts";

const POLL_MS = 200;

export async function showStatus(
  number: number | undefined,
  { root, print }: CommandContext,
): Promise<number> {
  await recoverLostRun(root);
  const status = loadStatus(findRun(root, number));
  print({ type: "status", ...status }, () => describeStatus(status));
  return EXIT.ok;
}

/** Ctrl-C ends the watching, and not the run. */
export async function watchRun(
  number: number | undefined,
  context: CommandContext,
): Promise<number> {
  const run = findRun(context.root, number);
  const follow = runFollower(run, context);
  while (follow().state === "running") await sleep(POLL_MS, undefined, { signal: context.signal });
  await recoverLostRun(context.root);
  return printEnding(run, context);
}

/** Waits until it has stopped. The rooms that had ended keep their findings. */
export async function cancelRun(
  number: number | undefined,
  context: CommandContext,
): Promise<number> {
  const run = findRun(context.root, number);
  if (loadStatus(run).state === "running") askToCancel(run);
  while (loadStatus(run).state === "running")
    await sleep(POLL_MS, undefined, { signal: context.signal });
  return showStatus(run.number, context);
}
