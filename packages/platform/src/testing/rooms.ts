import { NO_MODEL_USAGE, type Problem, type RoomRecord } from "@proctor/core";
import type { RoomsResult } from "../rooms/finish-rooms.ts";

interface Ids {
  repositoryId: string;
  runId: string;
  fixId: string;
  findingIds: [string, string];
}

/** The lowest role that may call each operation on rooms, and its arguments after the viewer. In this order, each succeeds. */
export const ON_ROOMS: Record<string, [role: string, (ids: Ids) => unknown[]]> = {
  getRooms: ["writer", (ids) => [ids.repositoryId]],
  getRoomRun: ["writer", (ids) => [ids.runId]],
  getRoomImage: ["writer", (ids) => [ids.runId, "shot"]],
  getRoomFinding: ["writer", (ids) => [ids.repositoryId, ids.findingIds[0]]],
  getFix: ["writer", (ids) => [ids.fixId]],
  startRooms: ["writer", (ids) => [ids.repositoryId]],
  startFix: ["writer", (ids) => [ids.repositoryId, ids.findingIds[1]]],
  approveIssue: ["writer", (ids) => [ids.repositoryId, ids.findingIds[0], "file"]],
  mergeFindings: [
    "writer",
    ({ repositoryId, findingIds: [keptId, mergedId] }) => [repositoryId, { keptId, mergedId }],
  ],
  splitFinding: [
    "writer",
    ({ repositoryId, findingIds: [id, originId] }) => [repositoryId, id, { originId }],
  ],
  getConductorSettings: ["admin", (ids) => [ids.repositoryId]],
  saveConductorSettings: ["admin", (ids) => [ids.repositoryId, { parallel: "3" }]],
  resumeConductor: ["admin", (ids) => [ids.repositoryId]],
};

export const MUST = { label: "M1", key: "must", text: "The reply gives the total." };

/** Two problems are one finding where they cite the same line. */
export function problemAt(line: string, more: Partial<Problem> = {}): Problem {
  return {
    title: `The manual is wrong about ${line}`,
    severity: "high",
    kind: "docs",
    must: MUST,
    detail: "The newcomer did as it says.",
    evidence: [{ source: "file", path: "bundle/MANUAL.md", line: 1, quote: line, doubt: null }],
    where: "MANUAL.md",
    confirm: "Follow it again.",
    reproduce: "Do as it says.",
    sameAs: null,
    marks: [`line:${line}`],
    ...more,
  };
}

export function roomOf(
  label: string,
  problems: Problem[] = [],
  more: Partial<RoomRecord> = {},
): RoomRecord {
  return {
    label,
    scenario: { name: label, title: label, promptDigest: label },
    variant: null,
    musts: [MUST],
    prompt: "Add it up.",
    phase: "ended",
    outcome: "done",
    note: null,
    steps: [],
    reply: "Done.",
    guesses: [],
    changes: [],
    audit: { attempts: [], breaches: [] },
    results: [
      { ...MUST, result: problems.length > 0 ? "broken" : "met", reason: "", evidence: [] },
    ],
    problems,
    usage: { room: NO_MODEL_USAGE, operator: NO_MODEL_USAGE },
    seconds: 1,
    ...more,
  };
}

/** Of a repository with the scenarios `a` and `b`. `docs` names the version of its bundle. */
export function roomsResult(rooms: RoomRecord[], docs: string, depth = 1): RoomsResult {
  return {
    format: 1,
    planned: ["a", "b"]
      .map((label) => roomOf(label))
      .map(({ label, scenario, variant, musts }) => ({ label, scenario, variant, musts })),
    rooms,
    digests: { bundle: docs, product: docs },
    usage: NO_MODEL_USAGE,
    conditions: {
      commit: null,
      isDirty: false,
      platform: "linux",
      models: { room: "m", operator: "m" },
    },
    depth,
  };
}
