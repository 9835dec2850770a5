import { posix } from "node:path";
import type { RoomEvidence, RoomStep } from "@proctor/core";
import type { RoomFile, RoomFiles } from "../building/room-files.ts";
import { APPS_HOME, BUNDLE, ROOM } from "../driver/protocol.ts";
import { linesQuoted, quotable } from "./quotes.ts";
import { resultText } from "../tools/use-tool.ts";

/** What really happened in a room. */
export interface Facts {
  steps: readonly RoomStep[];
  reply: string;
  before: RoomFiles;
  after: RoomFiles;
}

export interface Citation {
  source: RoomEvidence["source"];
  step?: number | undefined;
  path?: string | undefined;
  quote: string;
}

/** Looks a citation up. One that points at nothing, or misquotes it, comes back with the doubt. */
export function verifyEvidence(
  { source, step, path, quote }: Citation,
  facts: Facts,
): RoomEvidence {
  const cited = { source, quote: quote.trim() };
  const unlessQuoted = (text: string, where: string): string | null =>
    quotable(text).includes(quotable(quote)) ? null : `The quote is not in ${where}.`;
  if (source === "reply")
    return {
      ...cited,
      doubt: facts.reply ? unlessQuoted(facts.reply, "the reply") : "There is no reply.",
    };
  if (source === "file") return { ...cited, ...inFile(path ?? "", cited.quote, facts) };

  const taken = facts.steps[(step ?? 0) - 1];
  if (!taken) return { ...cited, ...(step && { step }), doubt: "There is no such step." };
  const at = { ...cited, step: taken.number };
  if (source === "step") return { ...at, doubt: unlessQuoted(textOfStep(taken), "that step") };
  return {
    ...at,
    doubt: taken.screen
      ? unlessQuoted(resultText(taken), "that screen")
      : "That step has no screen.",
  };
}

/** That something exists shows no problem, unless it is a changed file or a picture. */
export function verifyBlame(citation: Citation, facts: Facts): RoomEvidence {
  const evidence = verifyEvidence(citation, facts);
  const { quote, doubt, path = "", step = 0 } = evidence;
  const speaksForItself =
    facts.before.get(path)?.digest !== facts.after.get(path)?.digest ||
    facts.steps[step - 1]?.screen?.image;
  return doubt || quotable(quote) || speaksForItself
    ? evidence
    : { ...evidence, doubt: "It quotes nothing." };
}

/** The operator cannot make evidence by saying something and then quoting itself. */
function textOfStep(step: RoomStep): string {
  const { phase, said, input } = step;
  const own = phase === "room" ? [said, JSON.stringify(input), ...stringsIn(input)] : [];
  return [...own, resultText(step)].join("\n");
}

export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(stringsIn) : [];
}

function inFile(
  typed: string,
  quote: string,
  facts: Facts,
): Pick<RoomEvidence, "path" | "line" | "doubt"> {
  const versions = versionsOf(typed, facts);
  const path = versions[0]?.path ?? typed;
  if (versions.length === 0) return { path, doubt: "There is no such file." };
  if (quote === "") return { path, doubt: null };
  const [first] = versions.flatMap(({ text = "" }) => linesQuoted(text, quote, path));
  return first
    ? { path, line: first.index + 1, doubt: null }
    : { path, doubt: "The quote is not in that file." };
}

/** A file as it was and as it is, by a path as a model writes it. */
export function versionsOf(
  typed: string,
  { before, after }: Pick<Facts, "before" | "after">,
): RoomFile[] {
  const path = posix
    .normalize(typed.trim().replace(/:\d+(-\d+)?$/, ""))
    .replace(`${ROOM}/`, "")
    .replace(`${APPS_HOME}/`, "~/");
  const known =
    [path, `${BUNDLE}/${path}`].find((each) => before.has(each) || after.has(each)) ?? path;
  return [before.get(known) ?? [], after.get(known) ?? []].flat();
}
