import { type RoomsConfig, RunFailure, usualRoomsConfig } from "@proctor/core";
import { checkAgainstProduct } from "./check-scenarios.ts";
import { loadScenarios } from "./load-scenarios.ts";
import { type RoomPlan, planRooms } from "./plan-rooms.ts";

/** A product and its scenarios, ready to run. */
export interface Product {
  config: RoomsConfig;
  plans: RoomPlan[];
  guidance: string;
}

/** One bad scenario stops them all, since to the lifecycle it would look like one that was removed. */
export function readProduct(root: string, described: RoomsConfig | null | undefined): Product {
  const config = described ?? usualRoomsConfig();
  const { scenarios, remarks, guidance } = loadScenarios(root, config.scenarios);
  const errors = [...remarks, ...checkAgainstProduct(root, scenarios, config)].filter(
    ({ level }) => level === "error",
  );
  if (errors.length > 0) {
    throw new RunFailure({
      kind: "bad-config",
      message: "The scenarios cannot be run as they are.",
      details: errors.slice(0, 50).map(({ path, line, message }) => `${path}:${line}: ${message}`),
      advice: "Correct them, and try `proctor rooms check`.",
    });
  }
  if (scenarios.length === 0) {
    throw new RunFailure({
      kind: "bad-config",
      message: `There is no scenario in ${config.scenarios}.`,
      advice:
        "Draft some with `proctor rooms init`, or name their folder as rooms.scenarios in proctor.yaml.",
    });
  }
  return { config, plans: planRooms(scenarios, config), guidance };
}
