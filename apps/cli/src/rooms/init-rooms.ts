import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { CONFIG_FILE, RunFailure, badUsage, parseConfig, usualRoomsConfig } from "@proctor/core";
import { openModels, readModelSettings } from "@proctor/models";
import {
  type Draft,
  draftFile,
  draftFromHeadings,
  draftWithModel,
  loadScenarios,
} from "@proctor/rooms";
import { EXIT } from "../exit-codes.ts";
import { leadsOut } from "../leads-out.ts";
import type { CommandContext } from "../run-command.ts";
import { installSkill } from "../skills/skill-file.ts";
import { plain } from "../terminal-text.ts";
import { CONDUCTOR_SKILL, SKILL_PATH } from "./conductor-skill.ts";

export interface InitFlags {
  model: boolean;
  force?: boolean;
  json?: boolean;
}

const SKILL_NOTES = {
  installed: `Installed the conductor's Skill as ${SKILL_PATH}`,
  current: "The conductor's Skill is up to date.",
  edited: `${SKILL_PATH} has been edited, so it stays. Replace it with --force.`,
  outside: `${SKILL_PATH} was not written, since a link leads out of the project.`,
};

/** It never replaces a scenario or a setting, so it can be run again to bring the Skill up to date. */
export async function initRooms(flags: InitFlags, context: CommandContext): Promise<number> {
  const { root, config, print } = context;
  const folder = (config.rooms ?? usualRoomsConfig()).scenarios;
  const { scenarios, remarks } = loadScenarios(root, folder);
  const readme = readdirSync(root)
    .sort()
    .find(
      (name) =>
        /^readme(\.(md|markdown|txt|rst))?$/i.test(name) && statSync(join(root, name)).isFile(),
    );
  const hasScenarios = scenarios.length + remarks.length > 0;
  if (!readme && !hasScenarios) {
    throw badUsage(
      "There is no README here to draft scenarios from.",
      `Run this at the top of the product's repository, or write a first scenario in ${folder}.`,
    );
  }
  const drafts = hasScenarios
    ? []
    : await draft(readFileSync(join(root, readme ?? ""), "utf8"), flags, context);
  mkdirSync(join(root, folder), { recursive: true });
  const drafted = drafts.map((each, at) => {
    const { name, text } = draftFile(each, at + 1);
    writeFileSync(join(root, folder, name), text, { flag: "wx" });
    return `${folder}/${name}`;
  });
  const isDescribed =
    !config.rooms &&
    describeProduct(root, [readme ?? [], existsSync(join(root, "docs")) ? "docs" : []].flat());
  const skill = installSkill(join(root, SKILL_PATH), CONDUCTOR_SKILL, flags.force === true, root);
  print({ type: "finished", drafted, isDescribed, skill }, () =>
    plain(
      [
        ...drafted.map((path) => `Drafted ${path}`),
        ...(hasScenarios ? [`${folder} has scenarios already, so none was drafted.`] : []),
        ...(isDescribed ? [`Added rooms to ${CONFIG_FILE}`] : []),
        SKILL_NOTES[skill],
        "",
        `Give each scenario a real user's goal and outcomes that can be seen. In ${CONFIG_FILE}, name what`,
        "users get and the apps that a room may use. Then: proctor rooms check && proctor rooms run",
      ].join("\n"),
    ),
  );
  return EXIT.ok;
}

async function draft(
  readme: string,
  flags: InitFlags,
  { config, signal, onProgress }: CommandContext,
): Promise<Draft[]> {
  if (!flags.model) return draftFromHeadings(readme);
  try {
    const settings = readModelSettings(["operator"], config.models, process.env);
    onProgress({ type: "progress", phase: "draft", message: "Drafting scenarios from the README" });
    return await draftWithModel(readme, openModels(settings, { signal, onCall() {} }));
  } catch (error) {
    if (error instanceof RunFailure && error.failure.kind === "no-model")
      return draftFromHeadings(readme);
    throw error;
  }
}

/** Adds to the file's end, unless it is outside the project or would then no longer be read, as one in YAML's flow style would not. */
function describeProduct(root: string, bundle: readonly string[]): boolean {
  const place = join(root, CONFIG_FILE);
  if (leadsOut(root, place)) return false;
  const old = existsSync(place) ? readFileSync(place, "utf8") : "";
  const section = [
    ...(old.trim() === "" ? [] : [old.endsWith("\n") ? "" : "\n"]),
    "rooms:",
    `  bundle: [${bundle.join(", ")}] # all that users get`,
    "  # apps: # what a room may use: cli, terminal, web or mcp, each with its command",
    '  #   tool: { cli: node "$PRODUCT/bin/tool.js" }',
    "",
  ].join("\n");
  const added = old.includes("\r\n") ? section.replaceAll("\n", "\r\n") : section;
  try {
    parseConfig(old + added);
  } catch {
    return false;
  }
  appendFileSync(place, added);
  return true;
}
