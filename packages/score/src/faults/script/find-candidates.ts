import type { SourceLines } from "@proctor/core";
import { parseScript, type ScriptNode, type Unparsed } from "@proctor/syntax";
import { byNodeType, type Candidate, type FileCandidates } from "../edit.ts";
import type { SourceFile, Span } from "../fault.ts";
import { applyDisableComments } from "./disable-comments.ts";
import { noiseReason } from "./noise.ts";
import { isOffLimits } from "./off-limits.ts";
import { scriptOperators } from "./operators/index.ts";
import { loopBody } from "./read-nodes.ts";
import { scopeName } from "./scope-name.ts";
import { disturbsStatementEdge, endsOnlyByItsForm } from "./statement-edges.ts";
import { switchSite } from "./switch-site.ts";

const operatorsFor = byNodeType(scriptOperators);

export async function findScriptCandidates(
  { path, text }: SourceFile,
  lines: SourceLines,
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
        if (disturbsStatementEdge(node, edit, text)) continue;
        const skipReason = noiseReason(node, operator.name) ?? edit.skipReason;
        const site = switchSite(changes);
        // Compilers work out an enum's values themselves, and treat a computed one differently.
        if (inEnum) site.kind = "none";
        if (site.kind === "expression" && endsOnlyByItsForm(changes, site.end, text))
          site.kind = "none";
        candidates.push({
          ...edit,
          operator: operator.name,
          enclosing,
          subject: node,
          site,
          skipReason,
        });
      }
    }
    for (const child of tree.childrenOf(node)) {
      visit(child, enclosing, inEnum || node.type === "TSEnumMember");
    }
  };

  visit(tree.root, undefined, false);
  candidates.sort((a, b) => a.start - b.start);
  applyDisableComments(candidates, tree.comments, text, lines);
  return { candidates, comments: tree.comments, loops };
}
