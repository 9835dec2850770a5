export * from "./follow-findings.ts";
export { identifyProblems } from "./identify-problems.ts";
export type { MarkKind } from "./likeness.ts";
export * from "./regroup-findings.ts";
export type * from "./room-fix.ts";
export { type RoomRun, type RoomSighting, shortDigest, withoutNumber } from "./room-history.ts";
export * from "./room-report.ts";
export * from "./room-states.ts";
