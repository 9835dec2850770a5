import { writeFile } from "node:fs/promises";
import { analyze, storeAnalysis, withChange } from "@proctor/check";
import { ownWorkspaces } from "../check/own-workspaces.ts";
import { EXIT } from "../exit-codes.ts";
import type { CommandContext } from "../run-command.ts";
import { painterFor } from "../terminal-text.ts";
import { describeAnalysis } from "./describe-analysis.ts";

export interface AnalyzeFlags {
  output?: string;
  refine?: boolean;
  json?: boolean;
}

export function runAnalyze(
  reports: string[],
  { output, refine, json }: AnalyzeFlags,
  context: CommandContext,
): Promise<number> {
  return withChange({ root: context.root }, async (change) => {
    const { root } = change;
    const refined = refine && (await import("./refiner.ts")).refiner({ ...context, root });
    const plain = await analyze(change, { reports, open: ownWorkspaces(root, context) });
    const analysis = refined ? await refined(plain) : plain;
    const record = await storeAnalysis(root, analysis);
    if (output) await writeFile(output, JSON.stringify(analysis));
    context.print({ type: "finished" }, () =>
      json
        ? JSON.stringify(analysis)
        : describeAnalysis(analysis, record, painterFor(process.stdout)),
    );
    return EXIT.ok;
  });
}
