import type { ScriptNode } from "@proctor/syntax";
import { dottedName, wrapped } from "./read-nodes.ts";

/** What a function, class or enum is called. An anonymous callback goes by the scope around it. */
export function scopeName(node: ScriptNode): string | undefined {
  switch (node.type) {
    case "FunctionDeclaration":
    case "ClassDeclaration":
      return node.id?.name ?? "default";
    case "TSEnumDeclaration":
      return node.id.name;
    case "FunctionExpression":
    case "ClassExpression":
    case "ArrowFunctionExpression":
      return givenName(node) || node.id?.name;
    default:
      return undefined;
  }
}

function givenName(node: ScriptNode): string | undefined {
  const { parent } = wrapped(node);
  switch (parent?.type) {
    case "VariableDeclarator":
      return dottedName(parent.id);
    case "AssignmentExpression":
      return dottedName(parent.left).replace(
        /^(?:this|module\.exports|exports)\.|\.prototype\b/g,
        "",
      );
    case "MethodDefinition":
    case "PropertyDefinition":
    case "Property":
      return parent.key.type === "Literal" ? String(parent.key.value) : dottedName(parent.key);
    case "ExportDefaultDeclaration":
      return "default";
    default:
      return undefined;
  }
}
