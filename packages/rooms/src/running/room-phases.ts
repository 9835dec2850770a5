import { type RoomStep, RunFailure } from "@proctor/core";
import { allow } from "../agents/allow.ts";
import { newcomerBrief } from "../agents/newcomer-brief.ts";
import { liveCheckBrief, sceneBrief } from "../agents/operator-briefs.ts";
import { type Assignment, type Ending, takeTurns } from "../agents/take-turns.ts";
import type { Room } from "../building/open-room.ts";
import type { RoomFiles } from "../building/room-files.ts";
import { BUNDLE } from "../driver/protocol.ts";
import { collectedFileTools } from "../judging/record-tools.ts";
import type { Facts } from "../judging/verify-evidence.ts";
import type { RoomPlan } from "../scenarios/plan-rooms.ts";
import { appTools } from "../tools/app-tools.ts";
import { sceneTools } from "../tools/declared-tools.ts";
import { newcomerTools } from "../tools/newcomer-tools.ts";
import type { Transcript } from "./transcript.ts";

export interface Stage {
  room: Room;
  plan: RoomPlan;
  transcript: Transcript;
  /** Starts a phase, with its clock and its share of the budget. */
  enter(phase: RoomStep["phase"]): ReturnType<typeof allow>;
}

export async function setScene(stage: Stage): Promise<void> {
  const { room, plan, transcript } = stage;
  const tools = sceneTools(room);
  if (plan.scenario.screen === "" || tools.length === 0) return;
  const ending = await takeTurns(
    recorded(stage, "scene", { ...sceneBrief(plan.scenario), tools }),
    stage.enter("scene"),
  );
  const isNamed = [...room.config.screens.keys()].some((name) =>
    plan.scenario.screen.includes(`\`${name}\``),
  );
  if (!isNamed || transcript.record.steps.some(({ screen }) => screen)) return;
  throw new RunFailure({
    kind: "model-reply",
    message:
      `The operator did not put up the scenario's screen. ${"limit" in ending ? ending.limit : ""}`.trim(),
    advice: "",
  });
}

export async function letNewcomerWork(stage: Stage, before: RoomFiles): Promise<Ending> {
  const { room, transcript } = stage;
  const { steps, guesses } = transcript.record;
  const allowance = stage.enter("room");
  const onGuess = (text: string): void => void guesses.push(text);
  const { tools, instructions: servers } = await newcomerTools(room, { ...allowance, onGuess });
  const brief = newcomerBrief(room.config, before, { scene: steps, servers });
  return takeTurns(recorded(stage, "room", { ...brief, tools }), allowance);
}

/** The operator gets no MCP server: that would be the product vouching for itself. */
export function checkLive(stage: Stage, facts: Facts): Promise<Ending> {
  const allowance = stage.enter("live-check");
  const tools = [...collectedFileTools(facts), ...appTools(stage.room.apps, allowance.secondsLeft)];
  const docs = [...facts.before.keys()].filter((path) => path.startsWith(`${BUNDLE}/`));
  const brief = liveCheckBrief(stage.plan.scenario, { reply: facts.reply, docs });
  return takeTurns(recorded(stage, "live-check", { ...brief, tools }), allowance);
}

function recorded(
  { transcript }: Stage,
  phase: RoomStep["phase"],
  work: Pick<Assignment, "instructions" | "prompt" | "tools">,
): Assignment {
  return {
    ...work,
    role: phase === "room" ? "room" : "operator",
    use: (call, said) => transcript.take(phase, work.tools, call, said),
  };
}
