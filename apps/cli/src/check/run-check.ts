import { createInterface } from "node:readline/promises";
import * as engine from "@proctor/check";
import { EXIT } from "../exit-codes.ts";
import type { CommandContext } from "../run-command.ts";
import { painterFor } from "../terminal-text.ts";
import type { CheckFlags } from "./check-command.ts";
import { describeCheck, describeCommands } from "./describe-check.ts";
import { ownWorkspaces } from "./own-workspaces.ts";
import { stagedCommit } from "./staged-commit.ts";

export async function runCheck(flags: CheckFlags, context: CommandContext): Promise<number> {
  const { root: folder, onProgress, signal, print } = context;
  const isAtTerminal = process.stdin.isTTY && process.stderr.isTTY && !process.env.CI;
  const ends = flags.staged
    ? { base: "HEAD", head: await stagedCommit(folder) }
    : { base: flags.base };
  return engine.withChange({ root: folder, ...ends }, async (change) => {
    const { root, baseCommit } = change;
    const analysis = flags.analysis
      ? await engine.readAnalysis(flags.analysis)
      : (await engine.latestAnalysis(root, baseCommit))?.analysis;
    const report = await engine.check({
      change,
      gates: flags.gates,
      analysis,
      open: ownWorkspaces(root, context),
      async approveCommands(commands) {
        console.error(describeCommands(commands));
        return flags.yes === true || (isAtTerminal && agrees("Run them?", signal));
      },
      whyNotRun: "The commands were not approved. Add --yes to run them.",
      howToApprove:
        "This needs approval from someone else, which a check on your own machine cannot see.",
      onProgress,
      signal,
    });
    print({ type: "finished" }, () =>
      flags.json ? JSON.stringify(report) : describeCheck(report, painterFor(process.stdout)),
    );

    const mayOffer = report.verdict === "failed" && isAtTerminal && !ends.base && !flags.json;
    if (
      mayOffer &&
      (await agrees("Put all your uncommitted changes back, after saving a copy?", signal))
    )
      console.error(`Put back. The files as you had them are in ${await engine.putBack(change)}`);
    return report.verdict === "passed" ? EXIT.ok : EXIT.belowMinimum;
  });
}

/** Anything but a yes is a no, the end of input included. */
async function agrees(question: string, signal: AbortSignal): Promise<boolean> {
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  process.stderr.write(`\n${question} [y/N] `);
  const { value } = (await lines[Symbol.asyncIterator]().next()) as { value?: string };
  lines.close();
  signal.throwIfAborted();
  return /^y(es)?$/i.test(value?.trim() ?? "");
}
