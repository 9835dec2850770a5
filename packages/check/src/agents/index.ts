// What asks a model. It is apart, so that a check loads no provider.
export { type HealOptions, heal } from "../heal/heal.ts";
export { redactor } from "./redact.ts";
export { evidenceFor, refineAnalysis } from "./refine-analysis.ts";
