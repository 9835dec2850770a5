import {
  type PythonNode,
  type ScriptNode,
  childByField,
  parsePython,
  parseScript,
} from "@proctor/syntax";
import { languageOf } from "../discovery/source-paths.ts";

/** A test file, cut into its tests and everything else but imports and comments. */
export interface TestBodies {
  /** Each test's text, with the part of its name that is fixed. */
  tests: { title: string; text: string }[];
  /** Without its spaces. */
  rest: string;
  spacedRest: string;
}

interface Part {
  start: number;
  end: number;
  /** Absent for a part that decides nothing. */
  title?: string;
}

const DECLARES_TEST = /^(x|f)?(it|test)\b/;
const PLACEHOLDER = /[%$\\]/;

/** Undefined for a file that is not code, or does not parse. */
export async function testBodies(path: string, text: string): Promise<TestBodies | undefined> {
  const language = languageOf(path);
  if (!language) return undefined;
  const parts = await (language === "python" ? pythonParts(text) : scriptParts(path, text));
  if (!parts) return undefined;
  const bodies: Omit<TestBodies, "spacedRest"> = { tests: [], rest: "" };
  let position = 0;
  for (const { start, end, title } of parts.sort((a, b) => a.start - b.start)) {
    if (start < position) continue;
    bodies.rest += text.slice(position, start);
    if (title !== undefined)
      bodies.tests.push({ title, text: text.slice(start, end).replaceAll("\r", "") });
    position = end;
  }
  const spacedRest = bodies.rest + text.slice(position);
  return { ...bodies, spacedRest, rest: spacedRest.replace(/\s+/g, "") };
}

/** Whether a test of this file, as its runner names it, may be the one that has this title. */
export function hasTitle(path: string, name: string, title: string): boolean {
  if (!path.endsWith(".py")) return name.includes(title);
  return name.split("[", 1)[0]?.split("::").at(-1) === title;
}

async function pythonParts(text: string): Promise<Part[] | undefined> {
  const tree = await parsePython(text);
  if ("problem" in tree) return undefined;
  const partsOf = (node: PythonNode): Part[] => {
    const { start, end } = node;
    if (node.type.startsWith("import_")) return [{ start, end }];
    const definition = childByField(node, "definition") ?? node;
    if (definition.type !== "function_definition") return node.children.flatMap(partsOf);
    const name = childByField(definition, "name");
    const title = text.slice(name?.start, name?.end);
    return title.startsWith("test") ? [{ start, end, title }] : [];
  };
  return [...partsOf(tree.root), ...tree.comments];
}

async function scriptParts(path: string, text: string): Promise<Part[] | undefined> {
  const tree = await parseScript(path, text);
  if ("problem" in tree) return undefined;
  const partsOf = (node: ScriptNode): Part[] => {
    const { start, end } = node;
    if (node.type === "ImportDeclaration" && node.specifiers.length > 0) return [{ start, end }];
    const call = node.type === "ExpressionStatement" ? node.expression : undefined;
    const [name] = call?.type === "CallExpression" ? call.arguments : [];
    if (!name || !DECLARES_TEST.test(text.slice(start, start + 8)))
      return tree.childrenOf(node).flatMap(partsOf);
    const isText = name.type === "Literal" || name.type === "TemplateLiteral";
    const [title = ""] = isText
      ? text.slice(name.start + 1, name.end - 1).split(PLACEHOLDER, 1)
      : [];
    return [{ start, end, title }];
  };
  return [...partsOf(tree.root), ...tree.comments];
}
