import { basename } from "node:path";
import { type Must, NOT_UTF8, isGarbled, nearest, shortDigest } from "@proctor/core";
import { readFrontMatter } from "./front-matter.ts";
import { findLeaks } from "./leaks.ts";
import { listItems } from "./list-items.ts";
import { type Remark, type Remarker, type Scenario, wordsOf } from "./scenario.ts";
import { type Section, readSections, textOf } from "./sections.ts";

export const MAX_SCENARIO_BYTES = 100_000;
const MOST_MUSTS = 100;
const HEADINGS = ["Prompt", "Screen", "Must", "Must not", "Live check"];
const KNOWN = HEADINGS.map((heading) => heading.toLowerCase());
const NOTHING = /^[\W_]*(none|nothing|n\/a)[*_]*(\.|\s*$|[,;:]|\s+[-–—(])/i;

/** Reads quality-loop's format, and the same with YAML front matter. With an error there is no scenario. */
export function readScenario(
  path: string,
  saved: string,
): { scenario?: Scenario; remarks: Remark[] } {
  const remarks: Remark[] = [];
  const remark: Remarker = (line, message, level = "error") =>
    void remarks.push({ path, line, level, message });
  const lines = saved.replace(/^\ufeff/, "").split(/\r\n|\r|\n/);
  const garbled = lines.findIndex(isGarbled);
  if (garbled >= 0) remark(garbled + 1, NOT_UTF8);
  const front = garbled < 0 ? readFrontMatter(lines, remark) : undefined;
  if (!front) return { remarks };

  const { meta, end } = front;
  const typed = Object.entries(meta).find(([key]) => key.toLowerCase() === "title")?.[1];
  const title = typeof typed === "string" || typeof typed === "number" ? `${typed}`.trim() : "";
  if (title === "") remark(1, "The front matter has no title.");
  const sections = readSections(lines, end);
  const prompt = textOf(sections.get("prompt"));
  if (prompt === "")
    remark(
      sections.get("prompt")?.line ?? end,
      "It has no Prompt: what a user would ask, under ## Prompt.",
    );
  const musts = readMusts(sections.get("must"), "Must", prompt, remark);
  if (musts.length === 0)
    remark(sections.get("must")?.line ?? end, "It has no Must: a list of outcomes, under ## Must.");
  musts.push(...readMusts(sections.get("must not"), "Must not", prompt, remark));

  const others = [...sections].flatMap(([key, section]) => (KNOWN.includes(key) ? [] : section));
  for (const { heading, line } of others) {
    const meant = nearest(heading, HEADINGS);
    if (meant)
      remark(line, `Only the operator reads ${heading}. Did you mean ${meant}?`, "warning");
  }
  if (remarks.some(({ level }) => level === "error")) return { remarks };

  const unlessNothing = (key: string): string =>
    NOTHING.test(textOf(sections.get(key))) ? "" : textOf(sections.get(key));
  const scenario: Scenario = {
    path,
    name: basename(path).replace(/\.md$/i, ""),
    title,
    prompt: `${prompt}\n`,
    promptDigest: shortDigest(wordsOf(prompt)),
    musts,
    screen: unlessNothing("screen"),
    liveCheck: unlessNothing("live check"),
    otherSections: new Map(others.map((section) => [section.heading, textOf(section)])),
    meta,
  };
  return { scenario, remarks };
}

function readMusts(
  section: Section | undefined,
  heading: "Must" | "Must not",
  prompt: string,
  remark: Remarker,
): Must[] {
  const lines = section?.lines ?? [];
  const items = listItems(lines).filter(({ text }) => !/^(none|nothing|n\/a)\.?$/i.test(text));
  if (items.length > MOST_MUSTS) remark(section?.line ?? 1, `It has over ${MOST_MUSTS} items.`);
  else findLeaks(prompt, { heading, lines, items }, remark);
  const letter = heading === "Must" ? "M" : "N";
  return items.map(({ text }, at) => ({
    label: `${letter}${at + 1}`,
    key: shortDigest(letter, wordsOf(text)),
    text,
  }));
}
