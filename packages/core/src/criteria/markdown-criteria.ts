import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { badUsage } from "../runs/failure.ts";
import { gherkinCriteria } from "./gherkin-criteria.ts";

const TITLE = /^[^a-z]*(acceptance[\s_-]+(criteri(a|on)|tests)|criteria)( \([^)]*\))?[^a-z]*$/i;
/** A line that serves as a heading: `**Notes**` or `Notes:`. */
const LABEL = /^((\*\*|__)[^*_\n]{1,60}\2:?|[^\n]{1,60}:)$/;
const BELOW_EVERY_HEADING = 7;
const TOO_DEEP = /^[ \t>*+\d.)-]{100,}?[^\s>*+\d.)|:-]|^(?:[ \t]*(?:>|[*+-] |\d+[.)] )){20}/m;
/** The lexer's time grows with the square of a quote's lines. */
const MOST_LINES = 5000;
const NUMBERING = /^(#|id|no\.?)$/i;
/** What GitHub writes under an issue form's empty field. */
const NO_RESPONSE = "_No response_";

/**
 * From the "Acceptance criteria" sections, if there are any. Otherwise from the task lists and
 * Gherkin blocks, and failing those from every list and table.
 */
export function* markdownCriteria(text: string): Generator<string> {
  if (text.split("\n").length > MOST_LINES)
    throw badUsage(`The Markdown has more than ${MOST_LINES} lines.`, "Import a part.");
  if (TOO_DEEP.test(text))
    throw badUsage("The Markdown is nested too deeply.", "Flatten its lists and quotes.");
  const body = text.replace(/^---\n\w+:[^]*?\n---\n/, "");
  const blocks = known(new Lexer({ gfm: true }).blockTokens(body, []));
  const section = criteriaSections(blocks);
  const marked = blocks.flatMap(markedPart);
  const chosen = section ?? (marked.length > 0 ? marked : blocks);
  const structured = chosen.filter(
    (block) => block.type === "list" || block.type === "table" || isGherkin(block),
  );
  for (const block of structured) {
    if (block.type === "list") yield* listCriteria(block, "");
    if (block.type === "table") yield* tableCriteria(block);
    if (block.type === "code") yield* gherkinCriteria(block.text);
  }
  for (const block of section ?? []) {
    if (block.type !== "paragraph" || LABEL.test(block.text) || block.text === NO_RESPONSE)
      continue;
    if (structured.length === 0 || /^\W*(Scenario|Given)\b/.test(block.text))
      yield oneLine(block.text);
  }
}

function known(tokens: Token[]): MarkedToken[] {
  return (tokens as MarkedToken[]).flatMap((token) =>
    token.type === "blockquote" ? known(token.tokens) : [token],
  );
}

function criteriaSections(blocks: readonly MarkedToken[]): MarkedToken[] | undefined {
  let inside: MarkedToken[] | undefined;
  let openAt = 0;
  for (const block of blocks) {
    const depth = headingDepth(block);
    if (depth <= openAt) openAt = 0;
    if (openAt > 0) inside?.push(block);
    else if (depth < Infinity && "text" in block && TITLE.test(block.text.slice(0, 100))) {
      inside ??= [];
      openAt = depth;
    }
  }
  return inside;
}

function headingDepth(block: MarkedToken): number {
  if (block.type === "heading") return block.depth;
  const isLabel =
    block.type === "paragraph" &&
    (LABEL.test(block.text) || /^acceptance criteria$/i.test(block.text));
  return isLabel ? BELOW_EVERY_HEADING : Infinity;
}

function markedPart(block: MarkedToken): MarkedToken[] {
  const isTaskList = block.type === "list" && block.items.some(({ task }) => task);
  return isTaskList || isGherkin(block) ? [block] : [];
}

function isGherkin(block: MarkedToken): boolean {
  return block.type === "code" && /^(gherkin|cucumber|feature)$/i.test(block.lang ?? "");
}

/** An item with items under it is the start of each of theirs. */
function* listCriteria({ items }: Tokens.List, start: string): Generator<string> {
  for (const item of items) {
    const parts = known(item.tokens);
    const own = parts.map((part) =>
      part.type === "text" || part.type === "paragraph" || part.type === "code" ? part.text : "",
    );
    const words = oneLine(own.join("\n")).replace(/^\[[ xX]\]\s*/, "");
    const lists = parts.filter((part) => part.type === "list");
    const lead = words === "" ? start : `${start}${words.replace(/[.:]$/, "")}: `;
    if (lists.length === 0 && words !== "") yield start + words;
    for (const list of lists) yield* listCriteria(list, lead);
  }
}

function* tableCriteria({ header, rows }: Tokens.Table): Generator<string> {
  const columns = header
    .map(({ text }, at) => ({ name: text, at }))
    .filter(({ name }) => !NUMBERING.test(name));
  for (const row of rows) {
    const cells = columns
      .map(({ name, at }) => ({ name, text: oneLine(row[at]?.text ?? "") }))
      .filter(({ text }) => text !== "");
    yield cells
      .map(({ name, text }) => (columns.length > 1 ? `${name}: ${text}` : text))
      .join("; ");
  }
}

/** Spaces within a line stay, since they may be part of a value. */
function oneLine(text: string): string {
  return text
    .replace(/<!--[^]*?(-->|$)/g, "")
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean)
    .join(" ");
}
