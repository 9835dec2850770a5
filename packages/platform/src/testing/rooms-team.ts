import type { ModelCall, RoomRecord } from "@proctor/core";
import { found } from "../access/errors.ts";
import type { TypedSettings } from "../conductor/parse-settings.ts";
import { saveConductorSettings } from "../conductor/save-conductor.ts";
import { sweepConductors } from "../conductor/sweep-conductors.ts";
import { setModelKey } from "../models/set-model-key.ts";
import { beginRooms } from "../rooms/begin-rooms.ts";
import { getRooms } from "../rooms/get-rooms.ts";
import { startRooms } from "../rooms/start-rooms.ts";
import { finishStep } from "../steps/finish-step.ts";
import type { GitHubScene } from "./github-scene.ts";
import { roomsResult } from "./rooms.ts";

export function callCosting(dollars: number): ModelCall {
  const texts = { instructions: "", prompt: "", reply: "" };
  const tokens = { inputTokens: 100, outputTokens: 10, isEstimated: false };
  return {
    ...texts,
    ...tokens,
    role: "room",
    provider: "openai",
    model: "m",
    ending: "complete",
    dollars,
    seconds: 1,
  };
}

/** A repository on GitHub with a model's key, where the test plays the worker. With `settings`, a switch that is left out is off. */
export async function roomsTeam(scene: GitHubScene, settings?: TypedSettings) {
  const { repository, owner } = await scene.installedTeam();
  const [admin, repositoryId] = [await scene.signIn(owner), await scene.idOf(repository)];
  const { organizationId } = found((await scene.runs(repository))[0]);
  await setModelKey(admin, organizationId, { provider: "openai", key: "key", url: "" });
  if (settings) await saveConductorSettings(admin, repositoryId, settings);

  async function begin(kind: "room" | "fix" = "room") {
    const attempt = await scene.begin(repository, undefined, kind);
    return { attempt, ...(await beginRooms(attempt, "qa/scenarios")) };
  }
  async function settle(): Promise<void> {
    await scene.settle();
    await sweepConductors();
  }
  /** Ends the newest run of rooms, and returns its id. */
  async function finish(rooms: RoomRecord[], docs = "flawed", depth?: number): Promise<string> {
    const { attempt } = await begin();
    await finishStep(attempt, { result: roomsResult(rooms, docs, depth) });
    await settle();
    return attempt.runId;
  }
  return {
    admin,
    organizationId,
    repository,
    repositoryId,
    begin,
    settle,
    finish,
    run: (...result: Parameters<typeof finish>) =>
      startRooms(admin, repositoryId).then(() => finish(...result)),
    runs: () => scene.runs(repository, "room"),
    overview: () => getRooms(admin, repositoryId),
  };
}
