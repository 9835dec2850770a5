export * from "./formats/index.ts";
export type { ScoreOptions } from "./score-options.ts";
export { score } from "./score.ts";
