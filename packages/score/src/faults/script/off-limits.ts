import type { ScriptNode } from "@proctor/syntax";
import { dottedName, isWrapper } from "./read-nodes.ts";

const TYPESCRIPT_WITH_CODE = new Set([
  "TSEnumDeclaration",
  "TSEnumBody",
  "TSEnumMember",
  "TSExportAssignment",
  "TSModuleDeclaration",
  "TSModuleBlock",
  "TSParameterProperty",
]);

/** Bundlers read these calls' arguments from the source, without running it. */
const NAMES_A_MODULE = /^(?:require(?:\.\w+)?|import\.meta\..+)$/;

/** True for what holds no faults at all: types, module plumbing, names and tests. */
export function isOffLimits(node: ScriptNode): boolean {
  if ("declare" in node && node.declare) return true;
  if (isNameInParent(node)) return true;
  switch (node.type) {
    case "ImportDeclaration":
    case "ImportExpression":
    case "ExportAllDeclaration":
      return true;
    case "ExportNamedDeclaration":
      return !node.declaration;
    case "ExpressionStatement":
      return typeof node.directive === "string";
    case "IfStatement":
      return dottedName(node.test) === "import.meta.vitest";
    case "CallExpression":
      return NAMES_A_MODULE.test(dottedName(node.callee));
    case "NewExpression":
      return node.arguments.some((argument) => dottedName(argument) === "import.meta.url");
    default:
      return node.type.startsWith("TS") && !TYPESCRIPT_WITH_CODE.has(node.type) && !isWrapper(node);
  }
}

function isNameInParent(node: ScriptNode): boolean {
  const { parent } = node;
  if (!parent) return false;
  if (parent.type === "JSXAttribute") return node.type === "Literal";
  if ("id" in parent && parent.id === node) return node.type === "Literal";
  return "key" in parent && parent.key === node && "computed" in parent && !parent.computed;
}
