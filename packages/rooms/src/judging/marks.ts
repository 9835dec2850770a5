import { posix } from "node:path";
import { type RoomEvidence, type RoomStep, markOf } from "@proctor/core";
import type { RoomFile } from "../building/room-files.ts";
import { BUNDLE } from "../driver/protocol.ts";
import { type QuotedLine, linesQuoted, quotable } from "./quotes.ts";
import type { Facts } from "./verify-evidence.ts";

/** A long quote would make a problem like every other in its file. */
const MOST_LINES = 3;
/** A shorter line, such as a table's rule, says nothing by itself. */
const LEAST_LINE = 8;
/** A shorter quote from an app may be in the docs by chance. */
const LEAST_SHARED_QUOTE = 20;
const LEAST_MESSAGE = 20;
const HEADING = /^\s*(#{1,6}\s|<h[1-6])/i;

/** What trusted evidence points at, in terms that hold from run to run: no step's or line's number. */
export function marksOf(evidence: readonly RoomEvidence[], facts: Facts): string[] {
  const marks = evidence.flatMap(({ doubt, path, step, quote }) => {
    if (doubt !== null) return [];
    const taken = facts.steps[(step ?? 0) - 1];
    if (taken) return marksOfStep(taken, quote, facts);
    if (path === undefined) return [];
    return [markOf("file", path), ...marksInDocs(facts.before.get(path), quote)];
  });
  return [...new Set(marks)].sort();
}

function marksOfStep(step: RoomStep, quote: string, { before, steps }: Facts): string[] {
  const { app, tool, input, output, screen } = step;
  if (!app || quote.length >= LEAST_SHARED_QUOTE) {
    const wanted = quotable(quote);
    const isRead = quotable(output + (screen?.text ?? "")).includes(wanted);
    for (const file of isRead && wanted !== "" ? before.values() : []) {
      const marks = marksInDocs(file, quote);
      if (marks.length > 0) return marks;
    }
  }
  const { intent: _, ...done } = Object(input) as Record<string, unknown>;
  const isAnAct =
    (app !== undefined || tool === "run_command") &&
    !["start", "look", "stop"].includes(`${done.action as string}`);
  // A terminal's `output` is Proctor's own account of it.
  const own = `${screen?.highlights ? "" : output}\n${screen?.text ?? ""}`;
  const shown = linesQuoted(own, quote).slice(0, MOST_LINES);
  const earlier = steps.findLast((it) => it.number < step.number && it.screen?.app === app);
  const standing = quotable(screen ? (earlier?.screen ?? screen).text : "");
  const answers = shown.filter(
    ({ text }) => isAnAct && text.length >= LEAST_MESSAGE && !standing.includes(text),
  );
  const marked = (kind: "shown" | "message", lines: readonly QuotedLine[]): string[] =>
    lines.map(({ text }) => markOf(kind, app ?? "", text.replace(/\d+/g, "0")));
  const act = Object.entries(done).sort(([a], [b]) => a.localeCompare(b));
  return [
    ...(isAnAct ? [markOf("done", tool, act)] : []),
    ...marked("shown", shown),
    ...marked("message", answers),
  ];
}

function marksInDocs(file: RoomFile | undefined, quote: string): string[] {
  if (!file?.text || !file.path.startsWith(`${BUNDLE}/`)) return [];
  const quoted = linesQuoted(file.text, quote, file.path);
  if (!quoted[0]) return [];
  const all = file.text.split("\n");
  const above = all.slice(0, quoted[0].index + 1);
  const heading = quotable(above.findLast((line) => HEADING.test(line)) ?? "", true);
  const lines = quoted.filter(
    ({ text, index }) => text.length >= LEAST_LINE && !HEADING.test(all[index] ?? ""),
  );
  return [
    markOf("file", file.path),
    markOf("section", posix.basename(file.path), heading),
    ...lines.slice(0, MOST_LINES).map(({ text }) => markOf("line", text)),
  ];
}
