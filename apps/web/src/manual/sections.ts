import GithubSlugger from "github-slugger";
import { lexer, type MarkedToken, type Token } from "marked";

export interface Section {
  heading: string;
  depth: number;
  /** As GitHub makes it, so that one link serves in both places. */
  anchor: string;
  /** Up to the next heading, without markup. */
  text: string;
}

export function sectionsOf(markdown: string): Section[] {
  const slugger = new GithubSlugger();
  const sections: Section[] = [];
  for (const token of lexer(markdown) as MarkedToken[]) {
    const [text, last] = [plainText([token]), sections.at(-1)];
    if (token.type === "heading") {
      sections.push({ heading: text, depth: token.depth, anchor: slugger.slug(text), text: "" });
    } else if (last) {
      last.text = `${last.text} ${text}`.replaceAll(/\s+/g, " ").trim();
    }
  }
  return sections;
}

export function plainText(tokens: Token[]): string {
  return (tokens as MarkedToken[]).map(textOf).join("");
}

function textOf(token: MarkedToken): string {
  if (token.type === "list") return token.items.map(textOf).join(" ");
  if (token.type === "table") {
    return [token.header, ...token.rows]
      .flat()
      .map((cell) => plainText(cell.tokens))
      .join(" · ");
  }
  if ("tokens" in token && token.tokens) return plainText(token.tokens);
  return "text" in token ? token.text : " ";
}
