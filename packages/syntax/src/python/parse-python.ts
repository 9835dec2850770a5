import { createRequire } from "node:module";
import type { Language, Parser, TreeCursor } from "web-tree-sitter";
import { MAX_DEPTH, syntaxError, tooDeep, tooLong, type Parsed, type Unparsed } from "../parsed.ts";
import type { PythonNode } from "./python-node.ts";

interface Grammar {
  parser: Parser;
  language: Language;
  /** By type id. Asking WebAssembly for each node would cost more than parsing does. */
  kinds: { type: string; named: boolean }[];
}

let loading: Promise<Grammar> | undefined;

async function loadGrammar(): Promise<Grammar> {
  const { Language, Parser } = await import("web-tree-sitter");
  await Parser.init();
  const wasm = createRequire(import.meta.url).resolve("tree-sitter-python/tree-sitter-python.wasm");
  const language = await Language.load(wasm);
  return { parser: new Parser().setLanguage(language), language, kinds: [] };
}

export async function parsePython(text: string): Promise<Parsed<PythonNode> | Unparsed> {
  const refusal = tooLong(text);
  if (refusal) return refusal;

  const grammar = await (loading ??= loadGrammar());
  // Python ends a line at a lone carriage return, and the grammar does not.
  const tree = grammar.parser.parse(text.replace(/\r(?!\n)/g, "\n"));
  if (!tree) throw new Error("The Python parser has no grammar.");
  const cursor = tree.walk();
  try {
    if (tree.rootNode.hasError) return syntaxError(text, firstErrorOffset(cursor));
    return copyTree(cursor, grammar);
  } finally {
    cursor.delete();
    tree.delete();
  }
}

function firstErrorOffset(cursor: TreeCursor): number {
  while (!cursor.currentNode.isError && cursor.gotoFirstChild()) {
    while (!cursor.currentNode.hasError) {
      if (!cursor.gotoNextSibling()) return cursor.startIndex;
    }
  }
  return cursor.startIndex;
}

/** Plain objects are many times cheaper to revisit than nodes held in WebAssembly's memory. */
function copyTree(cursor: TreeCursor, grammar: Grammar): Parsed<PythonNode> | Unparsed {
  const root = readNode(cursor, grammar, undefined);
  const comments: Parsed<PythonNode>["comments"] = [];

  const copyChildren = (parent: PythonNode, depth: number): boolean => {
    if (depth > MAX_DEPTH) return false;
    if (!cursor.gotoFirstChild()) return true;
    do {
      const node = readNode(cursor, grammar, parent);
      if (node.type === "comment") comments.push({ start: node.start, end: node.end });
      else if (node.type !== "line_continuation") parent.children.push(node);
      if (node.named && node.type !== "identifier" && !copyChildren(node, depth + 1)) return false;
    } while (cursor.gotoNextSibling());
    return cursor.gotoParent();
  };

  return copyChildren(root, 0) ? { root, comments } : tooDeep;
}

function readNode(
  cursor: TreeCursor,
  { language, kinds }: Grammar,
  parent: PythonNode | undefined,
): PythonNode {
  const { type, named } = (kinds[cursor.nodeTypeId] ??= {
    type: cursor.nodeType,
    named: cursor.nodeIsNamed,
  });
  const field = language.fields[cursor.currentFieldId] ?? undefined;
  return {
    type,
    named,
    field,
    start: cursor.startIndex,
    end: cursor.endIndex,
    parent,
    children: [],
  };
}
