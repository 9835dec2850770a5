import { type PlannedRoom, type RoomsConfig, fixturesSchema } from "@proctor/core";
import type { Scenario } from "./scenario.ts";

/** All that one room is built from. */
export interface RoomPlan {
  planned: PlannedRoom;
  scenario: Scenario;
  /** From the product, then the scenario, then the variant. */
  fixtures: Record<string, string>;
  env: Record<string, string>;
}

/** The names under `variants`, or under quality-loop's customary `configs` and `config`. */
export function variantsNamedBy({ meta }: Scenario): string[] {
  const names = [meta.variants ?? meta.configs ?? meta.config ?? []].flat();
  return [...new Set(names.filter((it) => ["string", "number"].includes(typeof it)).map(String))];
}

/** A room for each declared variant that a scenario names, and one for a scenario that names none. */
export function planRooms(scenarios: readonly Scenario[], config: RoomsConfig): RoomPlan[] {
  return scenarios.flatMap((scenario) => {
    const { name, title, promptDigest, musts, meta } = scenario;
    const named = variantsNamedBy(scenario).filter((variant) => config.variants.has(variant));
    return (named.length > 0 ? named : [null]).map((variant) => {
      const { fixtures, env = {} } = config.variants.get(variant ?? "") ?? {};
      const label = variant === null ? name : `${name}.${variant}`;
      return {
        planned: { label, scenario: { name, title, promptDigest }, variant, musts },
        scenario,
        fixtures: {
          ...config.fixtures,
          ...fixturesSchema.safeParse(meta.fixtures).data,
          ...fixtures,
        },
        env,
      };
    });
  });
}
