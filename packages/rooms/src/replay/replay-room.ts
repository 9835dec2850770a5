import {
  type FileChange,
  type Problem,
  type RoomEvidence,
  type RoomRecord,
  type RoomStep,
  type RoomsConfig,
  isEvidenced,
} from "@proctor/core";
import { openRoom } from "../building/open-room.ts";
import { changesBetween } from "../building/room-files.ts";
import { BUNDLE } from "../driver/protocol.ts";
import { collectedFileTools } from "../judging/record-tools.ts";
import { verifyEvidence } from "../judging/verify-evidence.ts";
import { type RoomWatcher, openTranscript } from "../running/transcript.ts";
import type { RoomHost } from "../sandboxes/room-host.ts";
import type { RoomPlan } from "../scenarios/plan-rooms.ts";
import { appTools } from "../tools/app-tools.ts";
import { evidenceTools, sceneTools } from "../tools/declared-tools.ts";
import { COMMAND_SECONDS } from "../tools/file-tools.ts";
import { newcomerTools } from "../tools/newcomer-tools.ts";
import type { Tool } from "../tools/tool.ts";
import { resultText } from "../tools/use-tool.ts";

export interface Replay {
  label: string;
  steps: (RoomStep & { isSame: boolean })[];
  /** `partly`: only some of its evidence is there again, as where a quote holds a time. */
  problems: { index: number; title: string; reproduced: "yes" | "partly" | "no" }[];
}

export interface ReplaySetting extends Partial<RoomWatcher> {
  host: RoomHost;
  config: RoomsConfig;
  signal: AbortSignal;
}

/** Repeats a room's steps on the product as it is now, with no model. The product must have been built. */
export async function replayRoom(
  recorded: RoomRecord,
  plan: RoomPlan,
  { host, config, signal, onRoom = () => {}, onImage = () => {} }: ReplaySetting,
): Promise<Replay> {
  await using room = await openRoom(host, config, { ...plan, prompt: recorded.prompt }, signal);
  const transcript = openTranscript({ ...recorded, steps: [] }, [], { onRoom, onImage });
  async function repeat(phase: RoomStep["phase"], tools: readonly Tool[]): Promise<void> {
    for (const { tool: name, input, said } of recorded.steps.filter((step) => step.phase === phase))
      await transcript.take(phase, tools, { name, input }, said);
  }
  const secondsLeft = (): number => COMMAND_SECONDS;

  await repeat("scene", sceneTools(room));
  const before = await room.files();
  await repeat("room", (await newcomerTools(room, { secondsLeft, onGuess() {} })).tools);
  const { steps } = transcript.record;
  const facts = { steps, reply: recorded.reply, before, after: await room.collect() };
  await repeat("live-check", [...collectedFileTools(facts), ...appTools(room.apps, secondsLeft)]);
  await repeat("judging", [...collectedFileTools(facts), ...evidenceTools(room)]);
  const repeated = steps.map((step, at) => ({
    ...step,
    isSame: resultText(step) === resultText(recorded.steps[at] ?? step),
  }));
  const changes = changesBetween(before, facts.after);
  const diffIn = (all: readonly FileChange[], path = "") =>
    all.find((it) => it.path === path)?.diff;
  /** With no quote to look for, all of it must be as it was. */
  function holds(evidence: RoomEvidence): boolean {
    const { quote, step, path } = evidence;
    if (verifyEvidence(evidence, facts).doubt !== null) return false;
    if (quote !== "") return true;
    return step
      ? repeated[step - 1]?.isSame === true
      : diffIn(changes, path) === diffIn(recorded.changes, path);
  }
  return {
    label: recorded.label,
    steps: repeated,
    problems: recorded.problems.flatMap((problem, index) =>
      isEvidenced(problem)
        ? { index, title: problem.title, reproduced: reproduced(problem, holds) }
        : [],
    ),
  };
}

function reproduced(
  { evidence }: Problem,
  holds: (evidence: RoomEvidence) => boolean,
): Replay["problems"][number]["reproduced"] {
  // The reply is a model's, and is the same only because it is not asked for again.
  const trusted = evidence.filter(({ doubt, source }) => doubt === null && source !== "reply");
  const blamed = trusted.filter(
    ({ path, quote }) => path?.startsWith(`${BUNDLE}/`) && quote !== "",
  );
  if (trusted.length === 0) return "partly";
  if (trusted.every(holds)) return "yes";
  return (blamed.length > 0 ? blamed : trusted).some(holds) ? "partly" : "no";
}
