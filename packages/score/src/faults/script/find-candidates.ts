import type { SourceLines } from "@proctor/core";
import { parseScript, type ScriptNode, type Unparsed } from "@proctor/syntax";
import { byNodeType, type Candidate, type FileCandidates } from "../edit.ts";
import type { SourceFile, Span } from "../fault.ts";
import { isOffLimits } from "./off-limits.ts";
import { scriptOperators } from "./operators/index.ts";
import { scopeName } from "./scope-name.ts";
import { switchSite } from "./switch-site.ts";

const operatorsFor = byNodeType(scriptOperators);

export async function findScriptCandidates(
  { path, text }: SourceFile,
  _lines: SourceLines,
): Promise<FileCandidates | Unparsed> {
  const tree = await parseScript(path, text);
  if ("problem" in tree) return tree;
  const candidates: Candidate[] = [];
  const loops: Span[] = [];

  const visit = (node: ScriptNode, outer: string | undefined, inEnum: boolean): void => {
    if (isOffLimits(node)) return;
    const name = scopeName(node);
    const enclosing = name && outer ? `${outer}.${name}` : name || outer;
    const body = loopBody(node);
    if (body) loops.push({ start: body.start, end: body.end });

    for (const operator of operatorsFor.get(node.type) ?? []) {
      for (const { changes = node, ...edit } of operator.edits(node, text)) {
        const site = switchSite(changes);
        // Compilers work out an enum's values themselves, and treat a computed one differently.
        if (inEnum) site.kind = "none";
        candidates.push({ ...edit, operator: operator.name, enclosing, subject: node, site });
      }
    }
    for (const child of tree.childrenOf(node)) {
      visit(child, enclosing, inEnum || node.type === "TSEnumMember");
    }
  };

  visit(tree.root, undefined, false);
  return { candidates, comments: tree.comments, loops };
}

function loopBody(node: ScriptNode): ScriptNode | undefined {
  switch (node.type) {
    case "WhileStatement":
    case "DoWhileStatement":
    case "ForStatement":
    case "ForInStatement":
    case "ForOfStatement":
      return node.body;
    default:
      return undefined;
  }
}
