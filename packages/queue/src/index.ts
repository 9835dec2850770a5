export { closeQueue } from "./connection.ts";
export * from "./heartbeats.ts";
export * from "./step-jobs.ts";
