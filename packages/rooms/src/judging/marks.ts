import { posix } from "node:path";
import { type MarkKind, type RoomEvidence, type RoomStep, shortDigest } from "@proctor/core";
import type { RoomFile } from "../building/room-files.ts";
import { BUNDLE } from "../driver/protocol.ts";
import { linesQuoted, quotable } from "./quotes.ts";
import type { Facts } from "./verify-evidence.ts";

/** A long quote would make a problem like every other in its file. */
const MOST_LINES = 3;
/** A shorter line, such as a table's rule, says nothing by itself. */
const LEAST_LINE = 8;
/** A shorter quote from an app may be in the docs by chance. */
const LEAST_SHARED_QUOTE = 20;
const HEADING = /^\s*(#{1,6}\s|<h[1-6])/i;

/** What trusted evidence points at, in terms that hold from run to run: no step's or line's number. */
export function marksOf(evidence: readonly RoomEvidence[], facts: Facts): string[] {
  const marks = evidence.flatMap(({ doubt, path, step, quote }) => {
    if (doubt !== null) return [];
    const taken = facts.steps[(step ?? 0) - 1];
    if (taken) return marksOfStep(taken, quote, facts);
    if (path === undefined) return [];
    return [mark("file", path), ...marksInDocs(facts.before.get(path), quote)];
  });
  return [...new Set(marks)].sort();
}

function marksOfStep(step: RoomStep, quote: string, { before }: Facts): string[] {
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
  const shown = linesQuoted(`${output}\n${screen?.text ?? ""}`, quote).slice(0, MOST_LINES);
  return [
    ...(isAnAct
      ? [
          mark(
            "done",
            tool,
            Object.entries(done).sort(([a], [b]) => a.localeCompare(b)),
          ),
        ]
      : []),
    ...shown.map(({ text }) => mark("shown", app ?? "", text.replace(/\d+/g, "0"))),
  ];
}

function marksInDocs(file: RoomFile | undefined, quote: string): string[] {
  if (!file?.text || !file.path.startsWith(`${BUNDLE}/`)) return [];
  const quoted = linesQuoted(file.text, quote, file.path);
  if (!quoted[0]) return [];
  const above = file.text.split("\n", quoted[0].index + 1);
  const heading = quotable(above.findLast((line) => HEADING.test(line)) ?? "", true);
  const lines = quoted.filter(
    ({ text, index }) =>
      text.length >= LEAST_LINE && (quoted.length === 1 || !HEADING.test(above[index] ?? "")),
  );
  return [
    mark("file", file.path),
    mark("section", posix.basename(file.path), heading),
    ...lines.slice(0, MOST_LINES).map(({ text }) => mark("line", text)),
  ];
}

function mark(kind: MarkKind, ...parts: unknown[]): string {
  return `${kind}:${shortDigest(...parts)}`;
}
