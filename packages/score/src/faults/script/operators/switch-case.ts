import { quote } from "../../describe-edit.ts";
import { replace, textOf } from "../../edit.ts";
import { scriptOperator } from "../operator.ts";

/** Nothing equals `NaN`. A literal has a fault of its own that asks the same. */
export const switchCase = scriptOperator({
  name: "ConditionalExpression",
  types: ["SwitchCase"],
  edits({ test }, text) {
    if (test?.type !== "Identifier" && test?.type !== "MemberExpression") return [];
    const description = `${quote(`case ${textOf(test, text)}`)} never matches.`;
    return [{ ...replace(test, "NaN", description), changes: test }];
  },
});
