import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ScoreReport } from "@proctor/core";
import { ignoreOwnFolder } from "@proctor/score";
import { describeFailure } from "../describe-failure.ts";
import { type CommandContext, failureOf } from "../run-command.ts";
import { prepareUpload } from "./prepare-upload.ts";

const UNSENT = ".proctor/unsent-report.json";

/**
 * The upload of `score --share`. Exit codes 2 to 4 say that there is no score, so an upload that
 * fails once there is one is told of, and keeps its report for another try, but does not throw.
 */
export async function prepareShare(
  context: Pick<CommandContext, "root" | "signal" | "print">,
): Promise<(report: ScoreReport) => Promise<void>> {
  const { root, signal, print } = context;
  const upload = await prepareUpload({}, context);
  return async (report) => {
    try {
      await upload(report);
    } catch (error) {
      signal.throwIfAborted();
      const failure = failureOf(error);
      const file = keep(root, report);
      const next = file ? ` To send it: proctor upload ${file}` : "";
      console.error(describeFailure(failure));
      print({ type: "upload-failed", failure, file }, () => `The score was not uploaded.${next}`);
    }
  };
}

/** Null where the folder cannot be written to. */
function keep(root: string, report: ScoreReport): string | null {
  const path = join(root, UNSENT);
  try {
    mkdirSync(dirname(path), { recursive: true });
    ignoreOwnFolder(root);
    // As a new file, so that a link in its place is not followed.
    rmSync(path, { force: true });
    writeFileSync(path, JSON.stringify(report), { flag: "wx" });
    return UNSENT;
  } catch {
    return null;
  }
}
