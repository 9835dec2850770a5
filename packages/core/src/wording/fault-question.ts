import type { Mutant } from "../score/report.ts";

const WHEN_REFUSED = "Which input should be refused here?";
const WHAT_RETURNED = "What should be returned here?";
const WHAT_VALUE = "What should this value come to?";
const WHY_ARGUMENT = "What does this argument change?";

const BY_OPERATOR = new Map(
  Object.entries({
    ArgumentRemoval: WHY_ARGUMENT,
    ArgumentValue: WHY_ARGUMENT,
    ArithmeticOperator: WHAT_VALUE,
    ArrowFunction: WHAT_RETURNED,
    AssignmentOperator: WHAT_VALUE,
    BitwiseOperator: WHAT_VALUE,
    BlockStatement: "What should be different after this block has run?",
    CallExpression: "What should be different after this call?",
    ConditionalExpression: "For which input does this condition matter?",
    EqualityOperator: "What should happen on each side of this comparison?",
    LogicalOperator: "What should happen when only one side of this holds?",
    LoopControl: "What should happen to the items after this one?",
    MethodExpression: "Which input needs this step?",
    OptionalChaining: "What should happen when this is missing?",
    RaiseStatement: WHEN_REFUSED,
    Regex: "Which text should this pattern match, and which not?",
    ReturnValue: WHAT_RETURNED,
    ThrowStatement: WHEN_REFUSED,
    UnaryOperator: WHAT_VALUE,
    UpdateOperator: WHAT_VALUE,
  }),
);

/** What a test has to answer in order to catch a missed fault. It quotes no source. */
export function faultQuestion({ status, mutatorName, replacement }: Mutant): string {
  if (status === "NoCoverage") return "Which test should run this code?";
  if (mutatorName === "EqualityOperator" && /^\s*[<>]=?\s*$/.test(replacement)) {
    return "What should happen right at this boundary?";
  }
  return BY_OPERATOR.get(mutatorName) ?? "What depends on this exact value?";
}
