import { readFileSync } from "node:fs";
import { type Node, Visitor, parseSync } from "oxc-parser";

/** Every module that a file names: imports, type imports, re-exports, `import()` and `require()`. */
export function importsOf(file: string): string[] {
  const specifiers: string[] = [];
  const add = (node: Node | null | undefined): void => {
    if (node?.type === "Literal" && typeof node.value === "string") specifiers.push(node.value);
    if (node?.type === "TemplateLiteral") specifiers.push(node.quasis[0]?.value.raw ?? "");
  };
  new Visitor({
    ImportDeclaration: (node) => add(node.source),
    ImportExpression: (node) => add(node.source),
    ExportAllDeclaration: (node) => add(node.source),
    ExportNamedDeclaration: (node) => add(node.source),
    TSImportType: (node) => add(node.source),
    CallExpression({ callee, arguments: [first] }) {
      if (callee.type === "Identifier" && callee.name === "require") add(first);
    },
  }).visit(parseSync(file, readFileSync(file, "utf8")).program);
  return specifiers;
}
