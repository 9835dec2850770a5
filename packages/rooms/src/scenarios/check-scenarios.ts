// Node 20, on which `proctor findings` runs, has no globSync to import by name.
import fs, { existsSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_FILE, type RoomsConfig, fixturesSchema, usualRoomsConfig } from "@proctor/core";
import { variantsNamedBy } from "./plan-rooms.ts";
import type { Remark, Scenario } from "./scenario.ts";

/**
 * What keeps scenarios from running against the product. Where proctor.yaml describes none, it is
 * only the files that are being checked, so these are warnings.
 */
export function checkAgainstProduct(
  root: string,
  scenarios: readonly Scenario[],
  described: RoomsConfig | null | undefined,
): Remark[] {
  const config = described ?? usualRoomsConfig();
  const { rules, skill, fixtures, variants, scenarios: folder } = config;
  const sources = [fixtures, ...[...variants.values()].map((it) => it.fixtures)].flatMap(
    Object.values,
  );
  const unusable = (paths: readonly string[]): string[] =>
    paths.flatMap((path) => {
      if (`${path}/`.startsWith(`${folder}/`))
        return `${path} is among the scenarios, which no room is given. Move it.`;
      return config.build || existsSync(join(root, path)) ? [] : `${path} does not exist.`;
    });
  const at = (path: string, level: Remark["level"], messages: string[]): Remark[] =>
    messages.map((message) => ({ path, line: 1, level, message }));

  const unmatched = (config.build ? [] : config.bundle)
    .filter(
      (path) => !existsSync(join(root, path)) && fs.globSync(path, { cwd: root }).length === 0,
    )
    .map((path) => `${path}, in the bundle, matches no file.`);

  return [
    ...at(CONFIG_FILE, "error", unmatched),
    ...at(CONFIG_FILE, "error", unusable([...new Set([rules ?? [], skill ?? [], sources].flat())])),
    ...scenarios.flatMap((scenario) => {
      const own = fixturesSchema.safeParse(scenario.meta.fixtures).data ?? {};
      const errors = [...errorsIn(scenario, config), ...unusable(Object.values(own))];
      return [
        ...at(scenario.path, described ? "error" : "warning", errors),
        ...at(scenario.path, "warning", doubtsIn(scenario, config)),
      ];
    }),
  ];
}

function errorsIn(scenario: Scenario, { apps, variants }: RoomsConfig): string[] {
  const hasApp = [...apps.values()].some(({ kind }) => kind !== "mcp");
  const unknown = variantsNamedBy(scenario).filter((name) => !variants.has(name));
  return [
    scenario.liveCheck !== "" && !hasApp
      ? "It has a Live check, and rooms.apps declares no CLI, terminal app or web app to try."
      : [],
    scenario.meta.variants ? unknown.map((name) => `rooms.variants has no ${name}.`) : [],
  ].flat();
}

function doubtsIn(scenario: Scenario, { screens, variants }: RoomsConfig): string[] {
  const { meta, screen } = scenario;
  const quoted = [...screen.matchAll(/`([\w-]+)`/g)].map(([, name = ""]) => name);
  const unknown = meta.variants ? [] : variantsNamedBy(scenario).filter((it) => !variants.has(it));
  const mistake = fixturesSchema.safeParse(meta.fixtures).error?.issues[0]?.message;
  return [
    quoted.filter((name) => !screens.has(name)).map((name) => `rooms.screens has no ${name}.`),
    screen !== "" && quoted.length === 0 && screens.size === 0
      ? "It has a Screen, and rooms.screens declares none to put up."
      : [],
    unknown.map((name) => `rooms.variants has no ${name}, so that variant does not run.`),
    mistake ? `Its fixtures are left out. ${mistake}` : [],
  ].flat();
}
