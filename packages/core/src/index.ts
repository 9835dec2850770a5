export * from "./config/proctor-config.ts";
export * from "./findings/fault-fingerprint.ts";
export * from "./runs/events.ts";
export * from "./runs/failure.ts";
export * from "./score/report.ts";
export * from "./score/source-lines.ts";
export * from "./score/tally.ts";
