import {
  CONFIG_FILE,
  codeBlock,
  isProposable,
  type Failure,
  type RoomFixReport,
} from "@proctor/core";
import type { Transaction } from "@proctor/db";
import { clip } from "../checks/wording/clip.ts";
import { readInput } from "../follow-ups/follow-up.ts";
import { propose } from "../proposals/propose.ts";
import { findingUrl, runText } from "../room-issues/issue-text.ts";
import type { RunWithRepository } from "../runs/with-run.ts";
import type { FixInput } from "./fix-input.ts";

/** A squash can make the body a commit's message, where these close an issue even inside a code block. */
const CLOSING_WORD =
  /\b(close[sd]?|fix(?:e[sd])?|resolve[sd]?)\b:?\s*(?=\S*(?:#|gh-|\/issues\/|\/pull\/)\d)/gi;

/** Proposes a fix's change, or refuses one that would change the test and not the product. */
export async function finishFix(
  tx: Transaction,
  run: RunWithRepository,
  { outcome, files, summary }: RoomFixReport,
): Promise<Failure | null> {
  if (outcome !== "fixed") return null;
  const { findingId, runId: seenIn } = await readInput<FixInput>(tx, run);
  const folders = await tx.roomRun.findMany({
    where: { runId: { in: [run.id, seenIn] } },
    select: { scenarios: true },
  });
  const kept = [CONFIG_FILE, ".proctor", ...folders.flatMap(({ scenarios }) => scenarios ?? [])];
  const strays = files
    .map(({ path }) => path)
    .filter(
      (path) =>
        !isProposable(path) ||
        kept.some((each) => `${path.toLowerCase()}/`.startsWith(`${each.toLowerCase()}/`)),
    );
  if (strays.length > 0) {
    const message =
      "The fix changed a file that is no part of the product, so it was not proposed.";
    return {
      kind: "model-reply",
      message,
      details: strays,
      advice: "Try again, or fix the finding by hand.",
    };
  }

  const number = (
    await tx.roomIssue.findFirst({ where: { repositoryId: run.repositoryId, findingId } })
  )?.number;
  // A title becomes a commit's message, where a model's words could close an issue.
  const title = `Address room finding ${findingId}`;
  const body = [
    `A model wrote this change in ${runText(run)}, for [one finding](${findingUrl(run.repositoryId, findingId)}). It says:`,
    codeBlock("text", clip(summary, 4000).replace(CLOSING_WORD, "$1 issue ")),
    `No room has tried it yet.${number ? ` Merging leaves #${number} open until its rooms have run clean.` : ""}`,
  ];
  await propose(tx, run, { title, body: body.join("\n\n"), commits: [{ message: title, files }] });
  return null;
}
