import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  type RoomFindingState,
  type RoomsReport,
  identifyProblems,
  isJudged,
  roomFindingStates,
} from "@proctor/core";
import { findingEntries } from "../output/finding-entries.ts";
import { findingsMarkdown } from "../output/findings-markdown.ts";
import { loadHistory, saveHistory } from "./history.ts";
import { type RunFolder, loadJson, saveJson } from "./run-folders.ts";

const REPORT = "report.json";

/** Writes a run's files, and adds it to the history unless it judged no room. */
export function saveResults(root: string, run: RunFolder, report: RoomsReport): void {
  saveReport(run, report);
  const history = loadHistory(root);
  if (report.rooms.some(isJudged))
    saveHistory(root, [...history, identifyProblems(history, `${run.number}`, report)]);

  const findings = findingsAt(root, run);
  const entries = findingEntries(run.number, report, findings);
  saveJson(join(run.place, "findings.json"), entries);
  writeFileSync(
    join(run.place, "FINDINGS.md"),
    findingsMarkdown(run.number, report, entries, findings),
  );
}

export function saveReport({ place }: RunFolder, report: RoomsReport): void {
  saveJson(join(place, REPORT), report);
}

export function hasReport({ place }: RunFolder): boolean {
  return existsSync(join(place, REPORT));
}

export function loadReport({ place }: RunFolder): RoomsReport | undefined {
  return loadJson<RoomsReport>(join(place, REPORT));
}

/** As they stood when that run had ended. None for a run that judged nothing. */
export function findingsAt(root: string, { number }: RunFolder): RoomFindingState[] {
  const history = loadHistory(root);
  return roomFindingStates(
    history.slice(0, history.findIndex(({ runId }) => runId === `${number}`) + 1),
  );
}
