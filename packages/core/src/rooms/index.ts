export * from "./follow-findings.ts";
export { identifyProblems } from "./identify-problems.ts";
export * from "./regroup-findings.ts";
export type * from "./room-fix.ts";
export { type RoomRun, type RoomSighting, markOf, withoutNumber } from "./room-history.ts";
export * from "./room-report.ts";
export * from "./room-states.ts";
