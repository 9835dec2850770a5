import type { ScriptNode } from "@proctor/syntax";
import { ERROR_CLASS, isAlwaysPlanted, isLoggerMethod, skipReasons } from "../skip-reasons.ts";
import { dottedName, unwrapped } from "./read-nodes.ts";

const MESSAGE_FIRST = /(?:^|\.)(?:warn|warning|emitWarning|deprecate)$/;
const MESSAGE_AFTER_CONDITION = /^(?:assert|assert\.ok|invariant)$/;

/** Says why a fault at this node is one that nobody should have to write a test for. */
export function noiseReason(node: ScriptNode, operator: string): string | undefined {
  const essential = isAlwaysPlanted(operator);
  if (!essential && onlyLogs(node)) return skipReasons.logging;

  for (let inner = node; inner.parent && !isBoundary(inner); inner = inner.parent) {
    const { parent } = inner;
    // `console.log` is also how a program prints its results, so what it computes still counts.
    if (isLoggingCall(parent) && !(essential && calleeName(parent) === "console.log")) {
      return skipReasons.logging;
    }
    if (!essential && parent.type === "IfStatement" && onlyLogs(parent)) return skipReasons.logging;
    if (operator === "StringLiteral" && isMessage(inner, parent)) return skipReasons.wording;
  }
  return undefined;
}

function isBoundary({ type }: ScriptNode): boolean {
  return type.endsWith("Statement") || type.endsWith("FunctionExpression");
}

function calleeName(node: ScriptNode): string {
  const isCall = node.type === "CallExpression" || node.type === "NewExpression";
  return isCall ? dottedName(node.callee) : "";
}

function isLoggingCall(node: ScriptNode): boolean {
  const name = calleeName(node);
  return name.startsWith("console.") || name === "debug" || isLoggerMethod(name);
}

function onlyLogs(wrapper: ScriptNode): boolean {
  const node = unwrapped(wrapper);
  switch (node.type) {
    case "BlockStatement":
      return node.body.length > 0 && node.body.every(onlyLogs);
    case "IfStatement":
      return onlyLogs(node.consequent) && (!node.alternate || onlyLogs(node.alternate));
    case "ExpressionStatement":
    case "ChainExpression":
      return onlyLogs(node.expression);
    case "ArrowFunctionExpression":
      return onlyLogs(node.body);
    default:
      return isLoggingCall(node);
  }
}

function isMessage(node: ScriptNode, parent: ScriptNode): boolean {
  if (parent.type === "ThrowStatement") return true;
  if (parent.type !== "CallExpression" && parent.type !== "NewExpression") return false;
  if (parent.callee.type === "Super") return isInErrorClass(parent);
  const name = calleeName(parent);
  if (MESSAGE_AFTER_CONDITION.test(name)) return parent.arguments[0] !== node;
  const makesError = parent.type === "NewExpression" || /^[A-Z]\w*$/.test(name);
  return MESSAGE_FIRST.test(name) || (makesError && ERROR_CLASS.test(name));
}

function isInErrorClass(node: ScriptNode): boolean {
  if (!("superClass" in node)) return node.parent ? isInErrorClass(node.parent) : false;
  return node.superClass ? ERROR_CLASS.test(dottedName(node.superClass)) : false;
}
