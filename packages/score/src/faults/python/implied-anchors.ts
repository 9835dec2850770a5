import type { PythonNode } from "@proctor/syntax";
import { calleeName, dottedName } from "./read-nodes.ts";

/** For each name in a file, the method called at each of its uses; empty for any other use. */
const usesByFile = new WeakMap<PythonNode, Map<string, string[]>>();

/** The anchors that a call of `re` applies by itself, whether or not its pattern has them. */
export function impliedAnchors(call: PythonNode, text: string): { start: boolean; end: boolean } {
  const method = calleeName(call, text).split(".")[1] ?? "";
  const methods = method === "compile" ? methodsCalledOnResult(call, text) : [method];
  const only = (...names: string[]): boolean =>
    methods.length > 0 && methods.every((name) => names.includes(name));
  return { start: only("match", "fullmatch"), end: only("fullmatch") };
}

function methodsCalledOnResult(call: PythonNode, text: string): string[] {
  if (call.parent?.type !== "assignment") return [];
  let root = call;
  while (root.parent) root = root.parent;
  const uses = usesByFile.get(root) ?? collectUses(root, text, new Map());
  usesByFile.set(root, uses);
  return uses.get(dottedName(call.parent.children[0], text)) ?? [];
}

function collectUses(
  node: PythonNode,
  text: string,
  uses: Map<string, string[]>,
): Map<string, string[]> {
  const isAssigned = node.parent?.type === "assignment" && node.field === "left";
  if (node.type === "identifier" && !isAssigned) {
    const name = dottedName(node, text);
    const reference = node.field === "attribute" ? node.parent : node;
    const method = reference?.field === "object" ? reference.parent?.children.at(-1) : undefined;
    const methods = uses.get(name) ?? [];
    methods.push(dottedName(method, text));
    uses.set(name, methods);
  }
  for (const child of node.children) collectUses(child, text, uses);
  return uses;
}
