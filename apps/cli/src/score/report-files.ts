import { accessSync, constants, existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type ScoreReport, badUsage } from "@proctor/core";
import { reportFormats } from "@proctor/score";

const FORMATS = [
  ["report", reportFormats.json],
  ["html", reportFormats.html],
  ["markdown", reportFormats.markdown],
  ["sarif", reportFormats.sarif],
] as const;

export type ReportFlags = Partial<Record<(typeof FORMATS)[number][0], string>>;

/** Refuses a bad path before the run, so that no work is lost to it, and returns the writer. */
export function reportWriter(flags: ReportFlags): (report: ScoreReport) => Promise<void> {
  const formats = new Map<string, (report: ScoreReport) => Promise<string>>();
  for (const [flag, format] of FORMATS) {
    const file = flags[flag];
    if (file === undefined) continue;
    const path = resolve(file);
    if (formats.has(path) || /[\\/]$/.test(file) || !canWrite(path)) {
      throw badUsage(
        `The report cannot be written to ${file}.`,
        `Give --${flag} a file of its own, in a folder that you may write to.`,
      );
    }
    formats.set(path, format);
  }

  return async (report) => {
    // All are made before any is written, so that a format that fails leaves no report behind.
    const files = await Promise.all(
      [...formats].map(async ([path, format]) => ({ path, text: await format(report) })),
    );
    for (const { path, text } of files) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    }
  };
}

export function canWrite(path: string): boolean {
  let nearest = path;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  try {
    accessSync(nearest, constants.W_OK);
    return statSync(nearest).isDirectory() !== (nearest === path);
  } catch {
    return false;
  }
}
