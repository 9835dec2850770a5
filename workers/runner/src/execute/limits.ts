import { RunFailure } from "@proctor/core";
import type { CommandResult, Limits } from "@proctor/sandbox";

const MEGABYTE = 1024 * 1024;

export interface RunLimits {
  checkout: Limits;
  prepare: Limits;
  execute: Limits;
  reportBytes: number;
  verdictBytes: number;
}

export const RUN_LIMITS: RunLimits = {
  checkout: { seconds: 10 * 60, outputBytes: 64 * MEGABYTE },
  prepare: { seconds: 20 * 60, outputBytes: 64 * MEGABYTE },
  execute: { seconds: 3 * 60 * 60, outputBytes: 256 * MEGABYTE },
  reportBytes: 128 * MEGABYTE,
  verdictBytes: 64 * MEGABYTE,
};

/** For each job of a follow-up. */
export const JOB_LIMITS = {
  execute: { seconds: 60 * 60, outputBytes: 64 * MEGABYTE },
  outputBytes: 24 * MEGABYTE,
};

export const CHECK_LIMITS = {
  staticGates: { seconds: 5 * 60, outputBytes: MEGABYTE },
  heapMegabytes: 2048,
  /** For the gates that run code, with their installs. */
  seconds: 45 * 60,
};

/** `activity` starts a sentence, as in "Installing the dependencies". */
export function failIfLimitReached(
  { end }: CommandResult,
  {
    activity,
    limits,
    advice,
    log,
  }: { activity: string; limits: Limits; advice: string; log: string },
): void {
  if (end !== "time-limit" && end !== "output-limit") return;
  const excess =
    end === "time-limit"
      ? `took longer than ${duration(limits.seconds)}`
      : `printed more than ${megabytes(limits.outputBytes)}`;
  const message = `${activity} ${excess}, and was stopped.`;
  throw new RunFailure({ kind: "limit-reached", message, advice, log });
}

export function megabytes(bytes: number): string {
  const amount = bytes / MEGABYTE;
  return amount < 1024
    ? `${Number(amount.toPrecision(3))} MB`
    : `${Number((amount / 1024).toPrecision(3))} GB`;
}

export function duration(seconds: number): string {
  return seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} minutes`;
}
