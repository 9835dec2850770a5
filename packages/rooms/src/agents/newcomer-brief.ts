import type { RoomStep, RoomsConfig } from "@proctor/core";
import { skillFolder } from "../building/build-product.ts";
import type { RoomFiles } from "../building/room-files.ts";
import { BUNDLE } from "../driver/protocol.ts";
import { readFrontMatter } from "../scenarios/front-matter.ts";
import { NOTE_GUESS } from "../tools/newcomer-tools.ts";

const MOST_LISTED = 60;

/**
 * All that a room's agent is told. It is made from the room's own files, from which apps are open
 * and from the product's own words, so nothing of the Must lists or of the operator's can be in it.
 */
export function newcomerBrief(
  config: RoomsConfig,
  files: RoomFiles,
  { scene, servers }: { scene: readonly Pick<RoomStep, "app">[]; servers: readonly string[] },
): { instructions: string; prompt: string } {
  const paths = [...files.keys()].filter((path) => !path.startsWith("~/"));
  const rest = paths.length - MOST_LISTED;
  const open = [...new Set(scene.flatMap(({ app }) => app ?? []))];
  const instructions = [
    "You are new to a product, and are doing a task with it for a user. You work alone, in a folder, through your tools.",
    `Note each guess with ${NOTE_GUESS}. A reply with no tool call is your last word to the user.`,
    `RULES.md:\n${files.get("RULES.md")?.text ?? ""}`,
    `The folder holds:\n${paths.slice(0, MOST_LISTED).join("\n")}${rest > 0 ? `\nand ${rest} more` : ""}`,
    skillNotice(config, files) ?? [],
    servers,
    open.map(
      (app) => `${app} is already open in front of the user. Look at it before you start it anew.`,
    ),
  ];
  return {
    instructions: instructions.flat().join("\n\n"),
    prompt: files.get("TASK.md")?.text ?? "",
  };
}

/** As agents meet a skill: by its name and description, which must be enough to make them read it. */
function skillNotice(config: RoomsConfig, files: RoomFiles): string | undefined {
  const folder = skillFolder(config);
  if (folder === undefined) return undefined;
  const wanted = `${BUNDLE}/${folder}/skill.md`.replace("/./", "/").toLowerCase();
  const file = [...files.values()].find(({ path }) => path.toLowerCase() === wanted);
  if (!file) return undefined;
  const lines = (file.text ?? "").replace(/^\ufeff/, "").split(/\r?\n/);
  const { name, description } = readFrontMatter(lines, () => {})?.meta ?? {};
  const told = [name, description].filter((each) => typeof each === "string").join(": ");
  return `You have a skill. Where it fits the task, read ${file.path} and follow it.\n${told}`;
}
