// What runs none of a project's code. It loads quickly, and on Node 20.
export { baseConfig } from "./change/base-config.ts";
export type { Change, ChangedFile, Snapshot } from "./change/change.ts";
export { changeOfEdits } from "./change/change-of-edits.ts";
export type * from "./change/touched-test.ts";
export { type ChangeSource, withChange } from "./change/with-change.ts";
export { type Outcomes, buildReport } from "./report/build-report.ts";
export type * from "./report/outcome.ts";
export { type StaticResult, runStaticGates } from "./static-gates.ts";
