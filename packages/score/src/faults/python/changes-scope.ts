import type { PythonNode } from "@proctor/syntax";
import type { Span } from "../fault.ts";
import { childIndexAt } from "./read-nodes.ts";

/**
 * True when an edit would delete a `yield` or a `:=`. The compiler goes by those to tell a
 * generator or a local name, so the edit would matter even if its line never ran.
 */
export function changesScope(node: PythonNode, edit: Span): boolean {
  if (node.end <= edit.start || node.start >= edit.end) return false;
  if ((node.type === "yield" || node.type === ":=") && !node.named) return true;
  for (let index = childIndexAt(node, edit.start); index < node.children.length; index += 1) {
    const child = node.children[index];
    if (!child || child.start >= edit.end) break;
    if (changesScope(child, edit)) return true;
  }
  return false;
}
