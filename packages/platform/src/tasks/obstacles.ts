import { readTask, type ModelRole } from "@proctor/core";
import type { RepositoryRow, RunRow, Transaction } from "@proctor/db";
import { InvalidInputError, found } from "../access/errors.ts";
import { readBalance } from "../ledger/balance.ts";
import { monthOf } from "../ledger/month.ts";
import { refusal } from "../ledger/refusals.ts";
import { readChosenModels } from "../models/model-policy.ts";
import { ADD_A_MODEL } from "../models/read-run-models.ts";
import type { LoadedTask } from "./load-task.ts";

/** Why a run cannot start, and what to do. */
export interface Obstacle {
  kind: "score" | "model" | "allowance" | "budget" | "criteria";
  text: string;
}

const ROLES: Record<"repair" | "draft" | "heal" | "room" | "fix", ModelRole[]> = {
  heal: ["tests"],
  room: ["room", "operator"],
  fix: ["coder"],
  repair: ["tests", "coder"],
  draft: ["spec"],
};

export async function obstaclesTo(
  tx: Transaction,
  kind: keyof typeof ROLES,
  { repository, scored }: Pick<LoadedTask, "repository" | "scored">,
): Promise<Obstacle[]> {
  const text = "The default branch's latest score does not have this file. Score it again.";
  const unscored: Obstacle[] = scored ? [] : [{ kind: "score", text }];
  return [...unscored, ...(await agentObstacles(tx, kind, repository))];
}

/** What keeps any run of this kind from starting: no model, or no allowance. */
export async function agentObstacles(
  tx: Transaction,
  kind: keyof typeof ROLES,
  repository: RepositoryRow,
): Promise<Obstacle[]> {
  const obstacles: Obstacle[] = [];
  const { chosen } = await readChosenModels(tx, repository.organizationId);
  const missing = ROLES[kind].map((role) => chosen[role]).find((it) => typeof it === "string");
  if (missing) obstacles.push({ kind: "model", text: `${missing} ${ADD_A_MODEL}` });

  const month = monthOf(new Date());
  if (kind !== "draft" && (await readBalance(tx, repository, month)).agentRuns < 1) {
    const { message, advice } = refusal("agentRuns", month);
    obstacles.push({ kind: "allowance", text: `${message} ${advice}` });
  }
  return obstacles;
}

/** What keeps the text of a task from being repaired against. */
export function obstaclesIn(text: string): Obstacle[] {
  if (readTask(text).task?.criteria.length) return [];
  const advice = "Add or import one, answer one of this file's questions, or use a committed task.";
  return [{ kind: "criteria", text: `The task has no criteria. ${advice}` }];
}

/** Returns the score to follow. */
export function requireNone(obstacles: Obstacle[], scored: RunRow | null): RunRow {
  if (obstacles[0]) throw new InvalidInputError(obstacles[0].text);
  return found(scored);
}
