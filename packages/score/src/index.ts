export * from "./formats/index.ts";
export { type Preview, previewScore } from "./projects/preview-score.ts";
export type { ScoreOptions } from "./score-options.ts";
export { score } from "./score.ts";
