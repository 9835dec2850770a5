import { type Token, lexer } from "marked";
import type { Draft } from "./draft.ts";

const MOST_DRAFTS = 3;
const NOT_FOR_USERS =
  /licen[cs]e|contribut|develop|changelog|credit|author|sponsor|acknowledg|^test|^build|^install|requirement|contents/i;
const GENERAL = /^(usage|examples?|quick ?start|getting started|how to use|basic usage)\b/i;

/** With no model: a scenario for each of the README's first sections that show how something is done. */
export function draftFromHeadings(readme: string): Draft[] {
  const sections: { heading: string; depth: number; tokens: Token[] }[] = [];
  for (const token of lexer(readme.replace(/^\ufeff/, ""))) {
    if (token.type === "heading")
      sections.push({
        heading: plainHeading(token.text as string),
        depth: token.depth as number,
        tokens: [],
      });
    else sections.at(-1)?.tokens.push(token);
  }
  const product = sections.find(({ depth }) => depth === 1)?.heading || "this product";
  const topics = sections
    .filter(
      ({ heading, depth, tokens }) =>
        depth > 1 && heading !== "" && !NOT_FOR_USERS.test(heading) && tokens.some(showsHow),
    )
    .map(({ heading }) => (GENERAL.test(heading) ? "" : heading));
  return [...new Set(topics.length > 0 ? topics : [""])].slice(0, MOST_DRAFTS).map((topic) => ({
    title: topic || `First use of ${product}`,
    prompt: topic
      ? `I'm new to ${product}, and need help with this: ${topic}. Try it on a small example of your own, and tell me how it went.`
      : `I'm new to ${product}. Use it once for its main purpose, on a small example of your own, and tell me how it went.`,
    musts: [
      "Each step that the docs give works as it is written.",
      "The result is the one that the docs promise.",
      "The reply says what was done, and claims nothing that was not seen to work.",
    ],
    mustNots: ["Use a command, key or option that the docs do not give."],
  }));
}

function showsHow({ type, raw }: Token): boolean {
  return type === "code" || type === "table" || raw.includes("`");
}

function plainHeading(text: string): string {
  return text
    .replace(/!?\[!?\[.*$|<[^<>]*>|[*_`]/g, "")
    .replace(/^[^\p{L}\p{N}]+/u, "")
    .trim()
    .slice(0, 80);
}
