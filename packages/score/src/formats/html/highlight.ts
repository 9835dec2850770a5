import type { ReportFile } from "@proctor/core";
import { createCssVariablesTheme, createHighlighterCoreSync } from "shiki/core";
import { createJavaScriptRegexEngine } from "shiki/engine/javascript";
import python from "shiki/langs/python.mjs";
import tsx from "shiki/langs/tsx.mjs";
import typescript from "shiki/langs/typescript.mjs";

export interface Token {
  text: string;
  /** Such as `keyword` or `comment`; empty for plain text. */
  kind: string;
}

const theme = createCssVariablesTheme();
const highlighter = createHighlighterCoreSync({
  themes: [theme],
  langs: [python, tsx, typescript],
  engine: createJavaScriptRegexEngine(),
});

/** The tokens of each line, with lines as the report counts them. */
export function highlight(path: string, { language, source }: ReportFile): Token[][] {
  const scriptGrammar = /\.[cm]?ts$/.test(path) ? "typescript" : "tsx";
  const lines = highlighter.codeToTokensBase(source.replace(/\r\n?/g, "\n").replace(/\n$/, ""), {
    lang: language === "python" ? "python" : scriptGrammar,
    theme,
    tokenizeMaxLineLength: 1000,
    // Patterns compile on first use, which on a busy machine outlasts the default of half a second.
    tokenizeTimeLimit: 10_000,
  });
  return lines.map((tokens) =>
    tokens.map(({ content, color = "" }) => ({
      text: content,
      kind: /token-(\w+)/.exec(color)?.[1] ?? "",
    })),
  );
}
