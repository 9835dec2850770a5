import { type PlannedRoom, type RunFailure, badUsage, withoutNumber } from "@proctor/core";
import type { RoomPlan } from "./plan-rooms.ts";

/**
 * The rooms that these pick, by a scenario's number, name or file, or by a room's label. With none,
 * all but those whose front matter `needs` something.
 */
export function chooseRooms(
  plans: readonly RoomPlan[],
  picks: readonly string[],
  variant?: string,
): RoomPlan[] {
  const unknown = picks.find((pick) => !plans.some((plan) => isPicked(plan, pick)));
  if (unknown !== undefined) throw refusal(`There is no scenario ${unknown}.`, plans);
  const chosen = plans
    .filter((plan) =>
      picks.length > 0 ? picks.some((pick) => isPicked(plan, pick)) : !plan.scenario.meta.needs,
    )
    .filter(({ planned }) => variant === undefined || planned.variant === variant);
  if (chosen.length > 0) return chosen;
  throw refusal(
    variant === undefined
      ? "Every scenario needs something, and so runs only when it is named."
      : `None of those scenarios names the variant ${variant}.`,
    plans,
  );
}

/** Whether what was typed names this room. */
export function isPicked(
  { planned }: { planned: Pick<PlannedRoom, "label" | "scenario"> },
  typed: string,
): boolean {
  const plain = (name: string): string => name.toLowerCase().replace(/[\s-]/g, "_");
  const pick = plain(typed.trim().replace(/^.*[\\/]|\.md$/gi, ""));
  const { label, scenario } = planned;
  if (/^\d+$/.test(pick)) return Number.parseInt(scenario.name, 10) === Number(pick);
  return [label, scenario.name].some((name) =>
    [name, withoutNumber(name)].map(plain).includes(pick),
  );
}

function refusal(message: string, plans: readonly RoomPlan[]): RunFailure {
  return badUsage(
    message,
    "Name one of these, or give its number.",
    plans.slice(0, 50).map(({ planned }) => planned.label),
  );
}
