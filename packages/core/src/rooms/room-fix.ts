import type { ModelUsage } from "../models/spending.ts";
import type { FileEdit } from "../runs/edits.ts";

/** An agent's attempt to fix one finding. */
export interface RoomFixReport {
  /** `not-reproduced`: a replay of its steps no longer shows its evidence, so no model was asked. */
  outcome: "fixed" | "not-fixed" | "not-reproduced";
  /** The model's account of its change, or why there is none. It is shown as text. */
  summary: string;
  /** Never a scenario, a fixture, the rules or proctor.yaml. Empty unless `fixed`. */
  files: FileEdit[];
  diff: string;
  usage: ModelUsage;
}
