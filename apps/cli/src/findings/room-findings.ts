import {
  FINDING_STATES,
  type RoomRun,
  type RoomSighting,
  badUsage,
  count,
  mergeRoomFindings,
  roomFindingStates,
  splitRoomFinding,
} from "@proctor/core";
import { isPicked } from "@proctor/rooms/scenarios";
import { EXIT } from "../exit-codes.ts";
import { describeFindings } from "../rooms/output/findings-text.ts";
import { loadHistory, saveHistory } from "../rooms/records/history.ts";
import { recoverLostRun } from "../rooms/records/recover-run.ts";
import type { CommandContext } from "../run-command.ts";
import { painterFor } from "../terminal-text.ts";

export async function listFindings(
  since: number | undefined,
  { root, print }: CommandContext,
): Promise<number> {
  await recoverLostRun(root);
  const history = loadHistory(root);
  const last = history.at(-1)?.runId;
  if (since !== undefined && since > Number(last ?? 0))
    throw badUsage(`No run ${since} has judged a room.`, "Leave --since out.");
  // A run that judged nothing stands for the one before it.
  const at =
    since === undefined
      ? history.length - 2
      : history.findLastIndex(({ runId }) => Number(runId) <= since);
  const before = history[at]?.runId;
  const findings = roomFindingStates(history, at);
  const byState = Object.fromEntries(
    FINDING_STATES.map((state) => [state, findings.filter((it) => it.state === state)]),
  );
  const [run, from] = [last, before].map((id) => (id ? Number(id) : null));
  print({ type: "finished", run, since: from, ...byState }, () =>
    last
      ? `Run ${last}${before ? `, against run ${before}` : ""}\n\n${describeFindings(findings, painterFor(process.stdout))}`
      : "No room has been judged here yet. Start with: proctor rooms run",
  );
  return EXIT.ok;
}

export function mergeFindings(
  typed: string,
  others: string[],
  { root, print }: CommandContext,
): number {
  const history = loadHistory(root);
  const id = resolve(history, typed).findingId;
  const merged = [...new Set(others.map((other) => resolve(history, other).findingId))].filter(
    (each) => each !== id,
  );
  if (merged.length === 0) throw badUsage("Those are one finding already.", "Name another.");
  saveHistory(root, mergeRoomFindings(history, id, merged));
  print(
    { type: "finished", id, merged },
    () =>
      `Merged ${count(merged.length, "finding")} into ${id}. To undo it: proctor findings split ${merged[0]}`,
  );
  return EXIT.ok;
}

export function splitFinding(
  typed: string,
  { room: pick, run }: { room?: string; run?: number },
  { root, print }: CommandContext,
): number {
  const history = loadHistory(root);
  const { findingId, originId } = resolve(history, typed);
  const seen = history.flatMap(({ runId, sightings, planned }) =>
    planned.flatMap((place) =>
      sightings.some((it) => it.findingId === findingId && it.room === place.label)
        ? { runId, planned: place }
        : [],
    ),
  );
  const room = pick && (seen.find((each) => isPicked(each, pick))?.planned.label ?? pick);
  const choice = {
    room,
    runId: run?.toString(),
    originId: originId === findingId ? undefined : originId,
  };
  const split = splitRoomFinding(history, findingId, choice);
  if (!split) {
    throw badUsage(
      `That is none of the sightings of ${findingId}, or all of them.`,
      "Choose some of these with --room or --run.",
      seen.slice(-20).map(({ runId, planned }) => `run ${runId}, room ${planned.label}`),
    );
  }
  saveHistory(root, split.history);
  print(
    { type: "finished", id: split.findingId, from: findingId },
    () => `Split ${split.findingId} from ${findingId}.`,
  );
  return EXIT.ok;
}

/** By the start of its id, or of an alias. */
function resolve(
  history: readonly RoomRun[],
  typed: string,
): Pick<RoomSighting, "findingId" | "originId"> {
  const start = typed.trim().toLowerCase();
  const ids = new Map(
    history.flatMap(({ sightings }) =>
      sightings.flatMap(
        ({ findingId, originId }) =>
          [
            [originId, findingId],
            [findingId, findingId],
          ] as const,
      ),
    ),
  );
  const [match, twin] = [...ids].filter(([id]) => start !== "" && id.startsWith(start));
  if (match && !twin) return { originId: match[0], findingId: match[1] };
  throw badUsage(
    match ? `More than one id starts with ${typed}.` : `There is no finding ${typed}.`,
    "List them with: proctor findings",
  );
}
