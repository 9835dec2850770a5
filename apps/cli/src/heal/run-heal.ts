import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { analyze, folderWorkspaces, withChange } from "@proctor/check";
import { heal } from "@proctor/check/agents";
import type { FileEdit } from "@proctor/core";
import { changesTo, plainText } from "@proctor/models/edits";
import { EXIT } from "../exit-codes.ts";
import { localJobs } from "../job/local-jobs.ts";
import type { CommandContext } from "../run-command.ts";
import { painterFor } from "../terminal-text.ts";
import { describeHeal } from "./describe-heal.ts";
import { testAgent } from "./test-agent.ts";

export interface HealFlags {
  dryRun?: boolean;
  attempts?: number;
  maxTokens?: number;
  maxDollars?: number;
  json?: boolean;
}

export function runHeal(
  reports: string[],
  { dryRun, attempts, maxTokens: tokens, maxDollars: dollars, json }: HealFlags,
  { print, ...given }: CommandContext,
): Promise<number> {
  return withChange({ root: given.root }, async (change) => {
    const context = { ...given, root: change.root };
    const agent = testAgent({ ...context, print }, { tokens, dollars });
    const open = folderWorkspaces(change.root, await localJobs(context));
    const analysis = await analyze(change, { reports, open });
    const report = await heal({ ...context, ...agent, change, analysis, open, attempts });

    const files = report.patch?.files ?? [];
    const isWritten = !dryRun && files.length > 0 && write(change.root, files);
    print({ type: "finished" }, () =>
      json
        ? JSON.stringify({ ...report, isWritten })
        : describeHeal(report, { dryRun, isWritten }, painterFor(process.stdout)),
    );
    const isWhole = report.groups.every(({ outcome }) => outcome === "healed");
    const isLost = !dryRun && files.length > 0 && !isWritten;
    return isWhole && !isLost && report.gaps.length === 0 ? EXIT.ok : EXIT.belowMinimum;
  });
}

/** All of them, or none if any was edited meanwhile. Git may have given a file other line ends. */
function write(root: string, edits: readonly FileEdit[]): boolean {
  const saved = new Map<string, string>();
  for (const { path, before } of edits) {
    const text = existsSync(join(root, path)) && readFileSync(join(root, path), "utf8");
    if (text === false || plainText(text) !== plainText(before ?? "")) return false;
    saved.set(path, text);
  }
  const code = new Map(edits.map(({ path, after }) => [path, plainText(after)]));
  for (const { path, after } of changesTo(saved, code)) writeFileSync(join(root, path), after);
  return true;
}
