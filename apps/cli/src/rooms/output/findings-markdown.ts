import {
  type RoomEvidence,
  type RoomFindingState,
  type RoomRecord,
  type RoomsReport,
  addUsage,
  codeSpan,
  evidencePlace,
  mustsText,
  roomStateText,
  usageText,
} from "@proctor/core";
import { screenshotPath } from "../records/run-recorder.ts";
import type { FindingEntry } from "./finding-entries.ts";
import { statesText } from "./findings-text.ts";

export function findingsMarkdown(
  run: number,
  { rooms, usage, conditions }: RoomsReport,
  entries: readonly FindingEntry[],
  findings: readonly RoomFindingState[],
): string {
  const { commit, isDirty, platform, models } = conditions;
  const version = commit
    ? `Commit ${commit.slice(0, 10)}${isDirty ? " with changes" : ""}`
    : "No commit";
  const rows = findings.map(({ id, state, isExamined, severity, kind, title }) => [
    isExamined ? state : `${state}, not looked for`,
    severity,
    kind,
    id,
    title,
  ]);
  const blocks = [
    `# Findings of run ${run}`,
    statesText(findings),
    rows.length > 0 ? table(["State", "Severity", "Kind", "Id", "Finding"], rows) : [],
    table(
      ["Room", "Outcome", "Musts", "Spent"],
      rooms.map((room) => [
        room.label,
        roomStateText(room),
        mustsText(room),
        usageText(addUsage(room.usage.room, room.usage.operator)),
      ]),
    ),
    asText(
      `${version}, on ${platform}. The newcomer was ${models.room}, and the operator ${models.operator}. In all: ${usageText(usage)}.`,
    ),
    ...rooms.flatMap((room) =>
      roomBlocks(
        run,
        room,
        entries.filter((entry) => entry.room === room.label),
      ),
    ),
  ];
  return `${blocks.flat().join("\n\n")}\n`;
}

function roomBlocks(run: number, room: RoomRecord, entries: readonly FindingEntry[]): string[] {
  const { label, scenario, note, results, guesses, audit, changes, reply, steps } = room;
  const list = (title: string, items: readonly string[]): string[] =>
    items.length > 0 ? [`**${title}**`, items.map((item) => `- ${item}`).join("\n")] : [];
  function evidenceLine(evidence: RoomEvidence): string {
    const { quote, doubt, step } = evidence;
    const image = steps[(step ?? 0) - 1]?.screen?.image;
    return [
      asText(evidencePlace(evidence)),
      image && ` ([screenshot](${screenshotPath(image)}))`,
      quote && `: ${codeSpan(quote)}`,
      doubt && ` **Not trusted.** ${doubt}`,
    ]
      .filter(Boolean)
      .join("");
  }
  const nested = (evidence: readonly RoomEvidence[]): string =>
    evidence.map((each) => `\n  - ${evidenceLine(each)}`).join("");

  return [
    `## ${asText(`${label}: ${scenario.title}`)}`,
    ...(note ? [asText(`${roomStateText(room)}. ${note}`)] : []),
    ...entries.flatMap((entry) => [
      `### [${entry.severity}] ${asText(entry.title)}`,
      [
        `- **Id:** ${entry.id ? `${entry.id} (${entry.state})` : "none, since none of its evidence holds"}`,
        `- **Kind:** ${entry.kind}`,
        ...(entry.must ? [`- **Must:** ${asText(entry.must)}`] : []),
        `- **Evidence:**${nested(entry.evidence)}`,
        `- **Where it would be fixed:** ${asText(entry.where)}`,
        `- **How a fix is confirmed:** ${asText(entry.confirm)}`,
        `- **Reproduce:** ${asText(entry.reproduce)}`,
      ].join("\n"),
      ...(entry.detail ? [asText(entry.detail)] : []),
    ]),
    ...(steps.length > 0
      ? [
          "### What happened",
          `Repeat its steps with ${codeSpan(`proctor rooms replay ${label} --run ${run}`)}.`,
        ]
      : []),
    ...list(
      "Musts",
      results.map(
        (it) =>
          `${it.label}, ${it.result}: ${asText(`${it.text} ${it.reason}`)}${nested(it.evidence)}`,
      ),
    ),
    ...list("The newcomer's reply", reply ? [asText(reply)] : []),
    ...list("Guesses", guesses.map(asText)),
    ...list(
      "Changed files",
      changes.map(({ path, change }) => `${codeSpan(path)}, ${change}`),
    ),
    ...list(
      "Audit",
      [...audit.breaches, ...audit.attempts].map(({ step, text }) =>
        asText(`Step ${step}: ${text}`),
      ),
    ),
  ];
}

function table(headings: readonly string[], rows: readonly string[][]): string {
  const cells = [headings, headings.map(() => "---"), ...rows.map((row) => row.map(asText))];
  return cells.map((row) => `| ${row.join(" | ")} |`).join("\n");
}

/** A model's or a product's words on one line, unable to format, link or embed anything. */
function asText(words: string): string {
  return words
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .replace(
      /[\\`*[\]<>|~&]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[#+=-]|(?<=^\d+)[.)]|:(?=\/\/)|(?<=www)\./giu,
      "\\$&",
    );
}
