import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { badUsage } from "@proctor/core";
import { readRepair } from "@proctor/spec";
import { EXIT } from "../exit-codes.ts";
import type { CommandContext } from "../run-command.ts";
import { canWrite } from "../score/report-files.ts";
import { painterFor } from "../terminal-text.ts";
import { type TaskFlags, chooseTasks } from "./choose-tasks.ts";
import { explanationPage } from "./explanation-page.ts";
import { explanationText } from "./explanation-text.ts";
import { explanationOf } from "./explanation.ts";

const USUAL_WIDTH = 100;

export interface ExplainFlags extends TaskFlags {
  prompts?: boolean;
  html?: string;
  json?: boolean;
}

export async function runExplain(
  path: string,
  flags: ExplainFlags,
  { root, print }: CommandContext,
): Promise<number> {
  const explanations = (await chooseTasks(root, path, flags)).map(({ task }) =>
    explanationOf(task, readRepair(root, task.brief.id)?.report),
  );
  if (flags.html !== undefined) {
    const file = resolve(flags.html);
    if (!/\.html?$/i.test(file) || !canWrite(file)) {
      throw badUsage(
        `The page cannot be written to ${flags.html}.`,
        "Give --html a file whose name ends in .html, in a folder that you may write to.",
      );
    }
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, explanationPage(explanations));
  }
  const layout = {
    width: process.stdout.columns || USUAL_WIDTH,
    withPrompts: flags.prompts ?? false,
  };
  for (const explanation of explanations)
    print({ type: "explained", ...explanation }, () =>
      explanationText(explanation, layout, painterFor(process.stdout)),
    );
  return explanations.every(({ proof }) => proof?.holds !== false) ? EXIT.ok : EXIT.belowMinimum;
}
