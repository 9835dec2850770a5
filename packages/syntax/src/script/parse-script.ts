import type { ParserOptions } from "oxc-parser";
import { MAX_DEPTH, syntaxError, tooDeep, tooLong, type Unparsed } from "../parsed.ts";
import { couldOverflowParser } from "./nesting-estimate.ts";
import type { ScriptNode, ScriptTree } from "./script-node.ts";

/** Parses JavaScript, TypeScript or JSX; the path's extension says which. */
export async function parseScript(path: string, text: string): Promise<ScriptTree | Unparsed> {
  const refusal = tooLong(text);
  if (refusal) return refusal;
  if (couldOverflowParser(text)) return tooDeep;

  const { parseSync, visitorKeys } = await import("oxc-parser");
  const lang = dialectOf(path);
  let result = parseSync(path, text, { lang, sourceType: "module" });
  const [error] = result.errors;
  if (error) {
    // CommonJS allows what a module does not, such as `return` at the top level.
    result = parseSync(path, text, { lang, sourceType: "commonjs" });
    if (result.errors.length > 0)
      return syntaxError(text, error.labels[0]?.start ?? 0, error.message);
  }

  const childrenOf = (node: ScriptNode): ScriptNode[] => {
    const fields = node as unknown as Record<string, ScriptNode | (ScriptNode | null)[] | null>;
    const children: ScriptNode[] = [];
    for (const key of visitorKeys[node.type] ?? []) {
      const value = fields[key];
      if (Array.isArray(value)) {
        for (const item of value) if (item) children.push(item);
      } else if (value) children.push(value);
    }
    return children;
  };
  const linkParents = (parent: ScriptNode, depth: number): boolean =>
    depth <= MAX_DEPTH &&
    childrenOf(parent).every((child) => {
      child.parent = parent;
      return linkParents(child, depth + 1);
    });

  const root = result.program;
  return linkParents(root, 0) ? { root, comments: result.comments, childrenOf } : tooDeep;
}

/** Projects put JSX in plain `.js` files, but in `.ts` it would clash with `<T>value`. */
function dialectOf(path: string): NonNullable<ParserOptions["lang"]> {
  if (/\.d\.[cm]?ts$/i.test(path)) return "dts";
  if (/\.[cm]?ts$/i.test(path)) return "ts";
  return /\.tsx$/i.test(path) ? "tsx" : "jsx";
}
