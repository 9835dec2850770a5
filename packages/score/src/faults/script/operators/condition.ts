import type { ScriptNode } from "@proctor/syntax";
import { forceCondition, type ConditionRole } from "../../force-condition.ts";
import { scriptOperator } from "../operator.ts";
import { isComparison, unwrapped, wrapped } from "../read-nodes.ts";

const LEAVES = new Set(["ThrowStatement", "ReturnStatement", "ContinueStatement"]);

export const condition = scriptOperator({
  name: "ConditionalExpression",
  types: [
    "AssignmentExpression",
    "AwaitExpression",
    "BinaryExpression",
    "CallExpression",
    "ChainExpression",
    "ConditionalExpression",
    "Identifier",
    "LogicalExpression",
    "MemberExpression",
    "UnaryExpression",
    "UpdateExpression",
  ],
  edits(node, text) {
    const role = roleOf(node);
    if (!role) return [];
    // In `a && b && c`, forcing `a` and `b` one at a time asks more than forcing both.
    if (node.type === "LogicalExpression" && role === partRole(node)) return [];
    return forceCondition(node, text, role, { true: "true", false: "false" });
  },
});

function roleOf(node: ScriptNode): ConditionRole | undefined {
  const outer = wrapped(node);
  const { parent } = outer;
  if (!parent) return undefined;
  if ("test" in parent && parent.test === outer && parent.type !== "SwitchCase") {
    if (parent.type === "ConditionalExpression") return "branch";
    if (parent.type !== "IfStatement") return "loop";
    return !parent.alternate && leaves(parent.consequent) ? "guard" : "branch";
  }
  if (parent.type === "LogicalExpression" && parent.operator !== "??") {
    return isBoolean(node) || roleOf(parent) ? partRole(parent) : undefined;
  }
  return isBoolean(node) && parent.type !== "UnaryExpression" ? "branch" : undefined;
}

function partRole({ operator }: { operator: string }): ConditionRole {
  return operator === "&&" ? "and-part" : "or-part";
}

function isBoolean(node: ScriptNode): boolean {
  if (node.type !== "LogicalExpression") return isComparison(node);
  return isBoolean(unwrapped(node.right)) && isBoolean(unwrapped(node.left));
}

function leaves(statement: ScriptNode): boolean {
  const last = statement.type === "BlockStatement" ? statement.body.at(-1) : statement;
  return last !== undefined && LEAVES.has(last.type);
}
