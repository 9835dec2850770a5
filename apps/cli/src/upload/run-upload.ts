import { readFileSync } from "node:fs";
import { badUsage } from "@proctor/core";
import { EXIT } from "../exit-codes.ts";
import type { CommandContext } from "../run-command.ts";
import { prepareUpload, type UploadFlags } from "./prepare-upload.ts";

export async function runUpload(
  file: string,
  flags: UploadFlags,
  context: CommandContext,
): Promise<number> {
  const report = readReport(file);
  const upload = await prepareUpload(flags, context);
  await upload(report);
  return EXIT.ok;
}

/** A file that is no report never leaves this machine, and nor do the options that Stryker adds to one. */
function readReport(file: string): object {
  const advice = "Write one with `proctor score --report FILE`.";
  let report: { files?: unknown; schemaVersion?: unknown; config?: { mutate?: unknown } } | null;
  try {
    report = JSON.parse(readFileSync(file, "utf8")) as typeof report;
  } catch (error) {
    throw badUsage(
      `${file} ${error instanceof SyntaxError ? "is not JSON" : "cannot be read"}.`,
      advice,
    );
  }
  if (!report?.files || !report.schemaVersion) throw badUsage(`${file} is not a report.`, advice);
  return { ...report, config: report.config && { mutate: report.config.mutate } };
}
