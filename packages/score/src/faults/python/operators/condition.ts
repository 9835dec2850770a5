import { childByField, type PythonNode } from "@proctor/syntax";
import { forceCondition, type ConditionRole } from "../../force-condition.ts";
import type { PythonOperator } from "../operator.ts";
import { unwrapped, wrapped } from "../read-nodes.ts";

const LEAVES = new Set(["raise_statement", "return_statement", "continue_statement"]);

export const condition: PythonOperator = {
  name: "ConditionalExpression",
  types: [
    "attribute",
    "await",
    "binary_operator",
    "boolean_operator",
    "call",
    "comparison_operator",
    "identifier",
    "not_operator",
    "subscript",
  ],
  edits(node, text) {
    const role = roleOf(node);
    if (!role) return [];
    // In `a and b and c`, forcing `a` and `b` one at a time asks more than forcing both.
    if (node.type === "boolean_operator" && role === partRole(node)) return [];
    return forceCondition(node, text, role, { true: "True", false: "False" });
  },
};

function roleOf(node: PythonNode): ConditionRole | undefined {
  const outer = wrapped(node);
  const { parent } = outer;
  switch (parent?.type) {
    case "if_statement":
      return isGuard(parent) ? "guard" : "branch";
    case "elif_clause":
    case "if_clause":
      return "branch";
    case "while_statement":
      return "loop";
    case "assert_statement":
      return parent.children[1] === outer ? "assertion" : undefined;
    case "conditional_expression":
      return parent.children[2] === outer || isBoolean(node) ? "branch" : undefined;
    case "boolean_operator":
      return isBoolean(node) || roleOf(parent) ? partRole(parent) : undefined;
    case "not_operator":
      return undefined;
    default:
      return isBoolean(node) ? "branch" : undefined;
  }
}

function partRole(node: PythonNode): ConditionRole {
  return childByField(node, "operator")?.type === "and" ? "and-part" : "or-part";
}

function isBoolean(node: PythonNode): boolean {
  if (node.type !== "boolean_operator") return node.type === "comparison_operator";
  return node.children.every((child) => !child.named || isBoolean(unwrapped(child)));
}

function isGuard(statement: PythonNode): boolean {
  const last = childByField(statement, "consequence")?.children.at(-1);
  return !childByField(statement, "alternative") && last !== undefined && LEAVES.has(last.type);
}
