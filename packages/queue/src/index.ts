export { closeQueue } from "./connection.ts";
export * from "./heartbeats.ts";
export * from "./installation-jobs.ts";
export * from "./step-jobs.ts";
export * from "./rate-limits.ts";
export * from "./turns.ts";
