import { publicNameTest } from "../score/public-names.ts";
import type { Mutant, ReportFile } from "../score/report.ts";

export type Severity = "high" | "medium" | "low";

/** These change which way the code goes, or let it go on where it should refuse. */
const DECIDING = new Set([
  "BooleanLiteral",
  "ConditionalExpression",
  "EqualityOperator",
  "LogicalOperator",
  "LoopControl",
  "RaiseStatement",
  "Regex",
  "ThrowStatement",
]);

/** High for a decision in a public function, medium for one of those two, and else low. */
export function severityRater(file: ReportFile): (mutant: Mutant) => Severity {
  const isPublic = publicNameTest(file);
  return ({ enclosing, mutatorName }) => {
    const [open, decides] = [isPublic(enclosing), DECIDING.has(mutatorName)];
    if (open && decides) return "high";
    return open || decides ? "medium" : "low";
  };
}
