import { createHash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import type { Language } from "@proctor/core";
import { LRUCache } from "lru-cache";
import {
  createCssVariablesTheme,
  createHighlighterCore,
  type GrammarState,
  type HighlighterCore,
} from "shiki/core";
import { createOnigurumaEngine } from "shiki/engine/oniguruma";

export interface Token {
  text: string;
  className?: string;
}

interface Block {
  lines: Token[][];
  state: GrammarState | undefined;
}

const BLOCK_LINES = 100;
/** A grammar can take quadratic time on one line, so longer ones stay plain. */
const MAX_LINE_LENGTH = 500;

const CLASS_NAMES: Record<string, string> = {
  "var(--token-keyword)": "text-code-keyword",
  "var(--token-function)": "text-code-function",
  "var(--token-string)": "text-code-string",
  "var(--token-string-expression)": "text-code-string",
  "var(--token-constant)": "text-code-constant",
  "var(--token-comment)": "text-code-comment",
};

/** Only the manual needs these. */
const SNIPPET_GRAMMARS = [
  () => import("shiki/langs/shellscript.mjs"),
  () => import("shiki/langs/yaml.mjs"),
  () => import("shiki/langs/json.mjs"),
  () => import("shiki/langs/groovy.mjs"),
];

const theme = createCssVariablesTheme({ name: "proctor", variablePrefix: "--" });
const blocks = new LRUCache<string, Block>({ max: 500 });
let highlighter: Promise<HighlighterCore> | undefined;

/**
 * Colours the lines at the start of a file. A line's colours depend on all above it, so blocks are
 * cached under a hash of everything up to their end, and other requests get a turn between blocks.
 */
export async function highlight(
  lines: readonly string[],
  { path, language, upTo }: { path: string; language: Language; upTo: number },
): Promise<Token[][]> {
  const grammar = grammarOf(path, language);
  const hash = createHash("sha256").update(grammar);
  const highlighted: Token[][] = [];
  let state: GrammarState | undefined;
  for (let start = 0; start < upTo; start += BLOCK_LINES) {
    const text = lines.slice(start, start + BLOCK_LINES).join("\n");
    const key = hash.update(`${text}\n`).copy().digest("base64");
    const block = blocks.get(key) ?? (await highlightBlock(text, grammar, state));
    blocks.set(key, block);
    highlighted.push(...block.lines);
    state = block.state;
  }
  return highlighted;
}

function grammarOf(path: string, language: Language): string {
  if (language === "python") return "python";
  // `<T>value` is a cast in a .ts file and an element everywhere else.
  return /\.[cm]?ts$/i.test(path) ? "typescript" : "tsx";
}

/** Colours a short text. One in a language that has no grammar here stays plain. */
export async function highlightSnippet(text: string, language: string): Promise<Token[][]> {
  const loaded = await loadHighlighter();
  if (!loaded.getLoadedLanguages().includes(language)) {
    await loaded.loadLanguage(...SNIPPET_GRAMMARS);
  }
  const isKnown = loaded.getLoadedLanguages().includes(language);
  return (await highlightBlock(text, isKnown ? language : "text")).lines;
}

function loadHighlighter(): Promise<HighlighterCore> {
  return (highlighter ??= createHighlighterCore({
    themes: [theme],
    langs: [
      import("shiki/langs/python.mjs"),
      import("shiki/langs/typescript.mjs"),
      import("shiki/langs/tsx.mjs"),
    ],
    engine: createOnigurumaEngine(import("shiki/wasm")),
  }));
}

async function highlightBlock(text: string, lang: string, state?: GrammarState): Promise<Block> {
  await setImmediate();
  const { tokens, grammarState } = (await loadHighlighter()).codeToTokens(text, {
    lang,
    theme: "proctor",
    grammarState: state,
    tokenizeMaxLineLength: MAX_LINE_LENGTH,
    // On a busy machine a limit would leave wrong colours in the cache.
    tokenizeTimeLimit: 0,
  });
  const lines = tokens.map((line) =>
    line.map(({ content, color = "" }) => ({ text: content, className: CLASS_NAMES[color] })),
  );
  return { lines, state: grammarState };
}
