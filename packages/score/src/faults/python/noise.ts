import { childByField, namedChildren, type PythonNode } from "@proctor/syntax";
import { textOf } from "../edit.ts";
import { ERROR_CLASS, isAlwaysPlanted, isLoggerMethod, skipReasons } from "../skip-reasons.ts";
import { calleeName, dottedName, nextSibling } from "./read-nodes.ts";

const LOGGING_SET_UP = /(?:^|\.)(?:getLogger|get_logger|basicConfig|isEnabledFor)$/;
const WARNS = /(?:^|\.)warn$/;
const WORDING_KEYWORD = /^(?:help|epilog|metavar|stacklevel)$/;
const ENTRY_POINT = /^__name__\s*==\s*["']__main__["']$/;

/** Says why a fault at this node is one that nobody should have to write a test for. */
export function noiseReason(node: PythonNode, operator: string, text: string): string | undefined {
  const essential = isAlwaysPlanted(operator);
  if (onlyLogs(node, text)) return skipReasons.logging;

  for (let inner: PythonNode | undefined = node; inner; inner = inner.parent) {
    if (inner.type === "block") break;
    if (isLoggingCall(inner, text)) return skipReasons.logging;
    if (essential) continue;
    if (inner.field === "condition" && inner.parent?.type === "if_statement") {
      if (ENTRY_POINT.test(textOf(inner, text))) return skipReasons.entryPoint;
      if (onlyLogs(inner.parent, text)) return skipReasons.logging;
    }
    if (isWordingKeyword(inner, text)) return skipReasons.wording;
    if (operator === "StringLiteral" && isMessage(inner, text)) return skipReasons.wording;
  }
  return undefined;
}

function isLoggingCall(node: PythonNode, text: string): boolean {
  if (node.type !== "call") return false;
  const name = calleeName(node, text);
  if (isLoggerMethod(name) || LOGGING_SET_UP.test(name)) return true;
  // As in `logging.getLogger(__name__).info(...)`.
  const owner = childByField(node, "function")?.children[0];
  return name.startsWith(".") && LOGGING_SET_UP.test(calleeName(owner, text));
}

function onlyLogs(node: PythonNode, text: string): boolean {
  switch (node.type) {
    case "for_statement":
      return node.children.every(
        (child) => child.start < (childByField(node, "body")?.start ?? 0) || onlyLogs(child, text),
      );
    case "if_statement":
    case "elif_clause":
    case "else_clause":
    case "block":
    case "await":
    case "expression_statement":
      return node.children.every(
        (child) => !child.named || child.field === "condition" || onlyLogs(child, text),
      );
    default:
      return isLoggingCall(node, text);
  }
}

function isWordingKeyword(node: PythonNode, text: string): boolean {
  return (
    node.type === "keyword_argument" && WORDING_KEYWORD.test(dottedName(node.children[0], text))
  );
}

function isMessage(node: PythonNode, text: string): boolean {
  const { parent } = node;
  if (node.type === "raise_statement") return true;
  if (parent?.type === "assert_statement") return namedChildren(parent)[0] !== node;
  if (node.type === "assignment") return isRaisedNext(node, text);
  const name = calleeName(node, text);
  if (name.endsWith(".__init__")) return isInErrorClass(node, text);
  return WARNS.test(name) || ERROR_CLASS.test(name);
}

/** As in `message = "..."` followed by `raise ValueError(message)`. */
function isRaisedNext(assignment: PythonNode, text: string): boolean {
  const next = assignment.parent && nextSibling(assignment.parent);
  const call = next?.type === "raise_statement" ? next.children[1] : undefined;
  const first = call && childByField(call, "arguments")?.children[1];
  const name = dottedName(assignment.children[0], text);
  return name !== "" && dottedName(first, text) === name;
}

function isInErrorClass(node: PythonNode, text: string): boolean {
  if (node.type !== "class_definition") return !!node.parent && isInErrorClass(node.parent, text);
  const bases = childByField(node, "superclasses")?.children ?? [];
  return bases.some((base) => ERROR_CLASS.test(dottedName(base, text)));
}
