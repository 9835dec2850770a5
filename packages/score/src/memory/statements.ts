import { posix } from "node:path";
import {
  type PythonNode,
  type ScriptNode,
  childByField,
  parsePython,
  parseScript,
} from "@proctor/syntax";
import type { Span } from "../faults/fault.ts";

/** One statement at the top of a file. */
export interface Statement extends Span {
  /** What it binds. With none, it is there for its effect. */
  names: string[];
  /** For one name of an import: what it stands for. */
  imported?: string;
  /** The bodies of its outermost functions. */
  bodies: Span[];
  /** A decorator may hand it to something that calls it, though no code names it. */
  isDecorated: boolean;
}

interface Outline {
  statements: Statement[];
  comments: Span[];
}

const FUNCTION = /^(Function(Declaration|Expression)|ArrowFunctionExpression)$/;
const ONLY_A_TYPE = /^TS(Interface|TypeAlias)Declaration$/;

/** Undefined for a file that does not parse. What cannot affect a run, such as a docstring, is left out. */
export function outlineOf(path: string, text: string): Promise<Outline | undefined> {
  return path.endsWith(".py") ? pythonOutline(text) : scriptOutline(path, text);
}

async function pythonOutline(text: string): Promise<Outline | undefined> {
  const tree = await parsePython(text);
  if ("problem" in tree) return undefined;
  const textOf = (node: PythonNode | undefined): string => text.slice(node?.start, node?.end ?? 0);
  const bodiesIn = (node: PythonNode): Span[] => {
    const body = node.type === "function_definition" && childByField(node, "body");
    return body ? [body] : node.children.flatMap(bodiesIn);
  };
  function statementsOf(node: PythonNode): Statement[] {
    const { start, end, type } = node;
    const plain = { start, end, names: [], bodies: bodiesIn(node), isDecorated: false };
    const bindings = node.children.filter(({ field }) => field === "name");
    if (type.startsWith("import_") && bindings.length > 0) {
      return bindings.map((binding) => ({
        ...plain,
        names: textOf(childByField(binding, "alias") ?? binding).split(".", 1),
        imported: `${textOf(childByField(node, "module_name"))} ${textOf(binding)}`,
      }));
    }
    const inner = type === "expression_statement" ? (node.children[0] ?? node) : node;
    if (inner.type === "string") return [];
    const definition = childByField(inner, "definition") ?? inner;
    const name = childByField(definition, definition.type === "assignment" ? "left" : "name");
    if (textOf(name) === "__all__") return [];
    const names = name?.type === "identifier" ? [textOf(name)] : [];
    return [{ ...plain, names, isDecorated: type === "decorated_definition" }];
  }
  return { statements: tree.root.children.flatMap(statementsOf), comments: tree.comments };
}

async function scriptOutline(path: string, text: string): Promise<Outline | undefined> {
  const tree = await parseScript(path, text);
  if ("problem" in tree) return undefined;
  const { dir, name: stem } = posix.parse(path);
  const bodiesIn = (node: ScriptNode): Span[] =>
    FUNCTION.test(node.type) && "body" in node && node.body
      ? [node.body as Span]
      : tree.childrenOf(node).flatMap(bodiesIn);
  function statementsOf(node: ScriptNode): Statement[] {
    const { start, end } = node;
    const plain = { start, end, names: [], bodies: [], isDecorated: false };
    if ("specifiers" in node && node.specifiers.length > 0) {
      return node.specifiers.map((binding) => {
        const bound = binding.type === "ExportSpecifier" ? binding.exported : binding.local;
        const imported = `${node.source?.value ?? ""} ${text.slice(binding.start, binding.end)}`;
        return { ...plain, names: [text.slice(bound.start, bound.end)], imported };
      });
    }
    const inner = ("declaration" in node && node.declaration) || node;
    if (ONLY_A_TYPE.test(inner.type)) return [];
    const ids = inner.type === "VariableDeclaration" ? inner.declarations.map(({ id }) => id) : [];
    if ("id" in inner && inner.id) ids.push(inner.id as (typeof ids)[number]);
    const names = ids.flatMap((id) =>
      wordsIn(
        text
          .slice(id.start, id.end)
          .split(":", id.type === "Identifier" ? 1 : undefined)
          .join(" "),
      ),
    );
    // An import of it has only the file's name to go by.
    if (node.type === "ExportDefaultDeclaration")
      names.push(...wordsIn(stem === "index" ? posix.basename(dir) : stem));
    const isDecorated = "decorators" in inner && (inner.decorators?.length ?? 0) > 0;
    return [{ ...plain, names, bodies: bodiesIn(node), isDecorated }];
  }
  return { statements: tree.childrenOf(tree.root).flatMap(statementsOf), comments: tree.comments };
}

export function wordsIn(text: string): string[] {
  return [...new Set(text.match(/[\p{ID_Start}_$][\p{ID_Continue}$]*/gu))];
}
