import { readFileSync } from "node:fs";
import { type RoomStep, roomStateText, stepText } from "@proctor/core";
import { EXIT, exitCodeFor } from "../exit-codes.ts";
import type { CommandContext } from "../run-command.ts";
import { painterFor, plain } from "../terminal-text.ts";
import { describeFindings } from "./output/findings-text.ts";
import { describeStatus } from "./output/status-text.ts";
import type { RunFolder } from "./records/run-folders.ts";
import { transcriptOf } from "./records/run-recorder.ts";
import { type RunStatus, loadStatus } from "./records/run-status.ts";
import { findingsAt, hasReport } from "./records/save-results.ts";

/** Each call prints the steps and phases that a run's folder has gained since the last. */
export function runFollower(run: RunFolder, { print }: CommandContext): () => RunStatus {
  const shown = new Map<string, { steps: number; state: string }>();
  return () => {
    const status = loadStatus(run);
    for (const room of status.rooms) {
      const { label, phase, outcome } = room;
      const last = shown.get(label) ?? {
        steps: 0,
        state: roomStateText({ phase: "waiting", outcome: null }),
      };
      const lines =
        room.steps > last.steps ? readFileSync(transcriptOf(run, label), "utf8").split("\n") : [];
      for (const line of lines.slice(last.steps, room.steps)) {
        const step = JSON.parse(line) as RoomStep;
        const text = `${label}:   ${step.number}. ${stepText(step)}${step.isError ? " (failed)" : ""}`;
        print({ type: "step", room: label, step }, () => plain(text));
      }
      const state = roomStateText(room);
      if (state !== last.state)
        print({ type: "room", room: label, phase, outcome }, () => plain(`${label}: ${state}`));
      shown.set(label, { steps: room.steps, state });
    }
    return status;
  };
}

/** Prints how a run ended, and gives the exit code. Findings are no failure: a room that was not judged is. */
export function printEnding(run: RunFolder, { root, print }: CommandContext): number {
  const status = loadStatus(run);
  const findings = findingsAt(root, run);
  const isJudged = status.rooms.map(({ musts }) => musts !== "");
  print({ type: "finished", ...status, folder: run.path, findings }, () =>
    [
      `\n${describeStatus(status)}`,
      ...(isJudged.includes(true) ? [describeFindings(findings, painterFor(process.stdout))] : []),
      ...(hasReport(run) ? [`The evidence is in ${run.path}/FINDINGS.md`] : []),
    ].join("\n\n"),
  );
  if (status.failure) return exitCodeFor(status.failure.kind);
  return status.state === "done" && !isJudged.includes(false) ? EXIT.ok : EXIT.couldNotRun;
}
