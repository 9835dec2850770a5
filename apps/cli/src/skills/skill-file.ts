import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { shortDigest } from "@proctor/core";
import { leadsOut } from "../leads-out.ts";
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

/** With a `project`, it follows no link out of it: a repository must not choose where in the user's files it writes. */
export function installSkill(
  place: string,
  skill: string,
  force: boolean,
  project?: string,
): "installed" | "current" | "edited" | "outside" {
  const state = skillState(place, skill);
  if (state === "current") return state;
  if (project !== undefined && leadsOut(project, place)) return "outside";
  if (state === "edited" && !force) return state;
  mkdirSync(dirname(place), { recursive: true });
  writeFileSync(
    place,
    `${skill}\n\n<!-- Installed by Proctor ${manifest.version}, digest ${shortDigest(skill)} -->\n`,
  );
  return "installed";
}
