import { accessSync, constants, existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { RunFailure, type ScoreReport } from "@proctor/core";

/** Refuses a report's path before the run, so that no work is lost to it. */
export function checkWritable(file: string): void {
  const path = resolve(file);
  let nearest = path;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  if (statSync(nearest).isDirectory() !== (nearest === path) && isWritable(nearest)) return;
  throw new RunFailure({
    kind: "bad-usage",
    message: `The report cannot be written to ${file}.`,
    advice: "Give --report a file's name, in a folder that you may write to.",
  });
}

export function writeReport(file: string, report: ScoreReport): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${JSON.stringify(report)}\n`);
}

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
