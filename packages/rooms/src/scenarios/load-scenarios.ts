import { readFileSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { MAX_SCENARIO_BYTES, readScenario } from "./read-scenario.ts";
import type { Remark, Scenario } from "./scenario.ts";

const MOST_SCENARIOS = 500;

export interface LoadedScenarios {
  scenarios: Scenario[];
  remarks: Remark[];
  /** The folder's `_*.md` files, which every operator reads. */
  guidance: string;
}

/** Every scenario in a folder of the repository. A link out of the folder is not followed. */
export function loadScenarios(root: string, folder: string): LoadedScenarios {
  const place = join(realpathSync(root), folder);
  if (!statSync(place, { throwIfNoEntry: false })?.isDirectory()) return nothing([]);
  if (realpathSync(place) !== place)
    return nothing([refusal(folder, "The scenarios' folder must not be a link, or lie in one.")]);

  const names = readdirSync(place)
    .filter((name) => /\.md$/i.test(name) && !/^(readme|\.)/i.test(name))
    .sort(new Intl.Collator("en", { numeric: true }).compare);
  if (names.length > MOST_SCENARIOS)
    return nothing([refusal(folder, `It holds more than ${MOST_SCENARIOS} scenarios.`)]);
  const loaded = nothing([]);
  for (const name of names) {
    const path = `${folder}/${name}`;
    const text = readSmallFile(join(place, name), path, place);
    if (typeof text !== "string") loaded.remarks.push(text);
    else if (name.startsWith("_")) loaded.guidance += `${text}\n`;
    else add(loaded, path, text);
  }
  return loaded;
}

/** Files that the user named, wherever they are. */
export function loadScenarioFiles(root: string, paths: readonly string[]): LoadedScenarios {
  const loaded = nothing([]);
  for (const path of paths) {
    const text = readSmallFile(resolve(root, path), path, "");
    if (typeof text === "string") add(loaded, path, text);
    else loaded.remarks.push(text);
  }
  return loaded;
}

function add(loaded: LoadedScenarios, path: string, text: string): void {
  const { scenario, remarks } = readScenario(path, text);
  loaded.remarks.push(...remarks);
  if (scenario) loaded.scenarios.push(scenario);
}

function readSmallFile(place: string, path: string, within: string): string | Remark {
  const stats = statSync(place, { throwIfNoEntry: false });
  if (!stats?.isFile()) return refusal(path, "There is no such file.");
  if (!realpathSync(place).startsWith(within + sep))
    return refusal(path, "It is a link out of the scenarios' folder, where a room could reach it.");
  if (stats.size > MAX_SCENARIO_BYTES)
    return refusal(path, `It is larger than ${MAX_SCENARIO_BYTES / 1000} kB.`);
  return readFileSync(place, "utf8");
}

function refusal(path: string, message: string): Remark {
  return { path, line: 1, level: "error", message };
}

function nothing(remarks: Remark[]): LoadedScenarios {
  return { scenarios: [], remarks, guidance: "" };
}
