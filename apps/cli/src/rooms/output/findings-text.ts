import { FINDING_STATES, type RoomFindingState, awaitsText } from "@proctor/core";
import { type Paint, plain } from "../../terminal-text.ts";

const HEADINGS = { new: "New", back: "Back", still: "Still there", gone: "Gone" };

/** Such as `1 new, 0 back, 2 still there, 1 gone.` */
export function statesText(findings: readonly RoomFindingState[]): string {
  if (findings.length === 0) return "No findings.";
  const counts = FINDING_STATES.map(
    (state) =>
      `${findings.filter((it) => it.state === state).length} ${HEADINGS[state].toLowerCase()}`,
  );
  return `${counts.join(", ")}.`;
}

export function describeFindings(findings: readonly RoomFindingState[], paint: Paint): string {
  const groups = FINDING_STATES.flatMap((state) => {
    const lines = findings.filter((it) => it.state === state).flatMap(linesOf);
    const heading = paint(state === "gone" ? "green" : "bold", HEADINGS[state]);
    return lines.length > 0 ? [heading, ...lines].join("\n") : [];
  });
  return [...groups, statesText(findings)].join("\n\n");

  function linesOf(finding: RoomFindingState): string[] {
    const { id, severity, kind, title, sightings, spans, state, isExamined, isOnAndOff } = finding;
    const rooms = [...new Set(sightings.map(({ room }) => room))].join(", ");
    const isWaiting = isExamined && finding.lastExaminedRunId !== sightings.at(-1)?.runId;
    const notes = [
      `Last seen in run ${sightings.at(-1)?.runId}. Seen in ${rooms}.`,
      !isExamined && `Not looked for since run ${finding.lastExaminedRunId}.`,
      state !== "gone" && (isOnAndOff || isWaiting) && awaitsText(finding),
      state === "gone" &&
        spans.at(-1)?.goneReason === "removed" &&
        "Its scenario was changed or removed, which shows no fix.",
    ];
    return [
      `  ${id}  ${severity} ${kind}: ${plain(title).replace(/\s+/g, " ")}`,
      paint("dim", `    ${plain(notes.filter(Boolean).join(" "))}`),
    ];
  }
}
