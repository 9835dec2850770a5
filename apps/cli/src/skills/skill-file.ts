import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { shortDigest } from "@proctor/core";
import manifest from "../../package.json" with { type: "json" };

const STAMP = /\n*<!-- Installed by Proctor \S+, digest (\w+) -->\s*$/;

/** Its stamp tells one that Proctor wrote from one that a person has changed since. */
export function skillState(
  place: string,
  skill: string,
): "absent" | "current" | "outdated" | "edited" {
  if (!existsSync(place)) return "absent";
  const text = readFileSync(place, "utf8")
    .replace(/^\ufeff/, "")
    .replaceAll("\r\n", "\n");
  const body = text.replace(STAMP, "");
  if (body === skill) return "current";
  return STAMP.exec(text)?.[1] === shortDigest(body) ? "outdated" : "edited";
}

export function installSkill(
  place: string,
  skill: string,
  force: boolean,
): "installed" | "current" | "edited" {
  const state = skillState(place, skill);
  if (state === "current" || (state === "edited" && !force)) return state;
  mkdirSync(dirname(place), { recursive: true });
  writeFileSync(
    place,
    `${skill}\n\n<!-- Installed by Proctor ${manifest.version}, digest ${shortDigest(skill)} -->\n`,
  );
  return "installed";
}
