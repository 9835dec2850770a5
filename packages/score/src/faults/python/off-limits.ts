import { childByField, namedChildren, type PythonNode } from "@proctor/syntax";
import { textOf } from "../edit.ts";
import { calleeName, dottedName, isString, unwrapped } from "./read-nodes.ts";

const DECLARES_A_TYPE = /(?:^|\.)(?:TypeVar|TypeVarTuple|ParamSpec|NewType|TypeAliasType)$/;
const GENERIC_TYPE =
  /^(?:(?:typing|typing_extensions|t|abc|collections\.abc)\.)?(?:Annotated|Callable|ClassVar|Dict|Generic|Iterable|Iterator|List|Literal|Mapping|Optional|Protocol|Sequence|Set|Tuple|Type|Union|dict|frozenset|list|set|tuple|type)$/;
const NAMES_A_MODULE = /(?:^|\.)(?:__import__|import_module)$/;
const MODULE_METADATA = /^__(?:all|slots|version|author|license|copyright|docformat|doc)__$/;

/** True for what holds no faults at all: types, docstrings, patterns and module plumbing. */
export function isOffLimits(node: PythonNode, text: string): boolean {
  if (isForTypeCheckers(node, text)) return true;
  switch (node.type) {
    case "type":
      return !isMistakenForAlias(node.parent, text);
    case "type_parameter":
    case "case_pattern":
      return true;
    case "expression_statement":
      return namedChildren(node).every((child) => isString(unwrapped(child)));
    case "assignment":
    case "augmented_assignment": {
      const annotation = childByField(node, "type");
      if (annotation && /\bTypeAlias\b/.test(textOf(annotation, text))) return true;
      if (DECLARES_A_TYPE.test(calleeName(childByField(node, "right"), text))) return true;
      return MODULE_METADATA.test(dottedName(childByField(node, "left"), text));
    }
    case "subscript":
      return GENERIC_TYPE.test(dottedName(childByField(node, "value"), text));
    case "call":
      return NAMES_A_MODULE.test(calleeName(node, text));
    case "decorated_definition":
      return node.children.some(
        (child) =>
          child.type === "decorator" &&
          /(?:^|\.)overload$/.test(dottedName(child.children[1], text)),
      );
    default:
      return false;
  }
}

/** The condition and body of `if TYPE_CHECKING`, and the first argument of `cast`. */
function isForTypeCheckers(node: PythonNode, text: string): boolean {
  const { parent } = node;
  if (parent?.type === "if_statement" && node.field !== "alternative") {
    return /(?:^|\.)TYPE_CHECKING$/.test(dottedName(childByField(parent, "condition"), text));
  }
  return (
    parent?.type === "argument_list" &&
    parent.children[1] === node &&
    /^(?:typing\.|t\.)?cast$/.test(calleeName(parent.parent, text))
  );
}

/** The grammar reads `type(self).count = 1` as a `type` statement. */
function isMistakenForAlias(node: PythonNode | undefined, text: string): boolean {
  return node?.type === "type_alias_statement" && /^type\s*\(/.test(textOf(node, text));
}
