import { unescape } from "node:querystring";
import { passwordOf } from "./production.ts";

export const REMOVED = "[removed]";

const LONGEST_TEXT = 300;
/** Anything shorter is a word, and removing it everywhere would only garble the log. */
const SHORTEST_SECRET = 8;
const SECRET_SETTING = /SECRET|KEY|TOKEN|PASSWORD|DSN/;

/** The first group of each is kept. */
const SECRET_SHAPES = [
  /(:\/\/)\S*(?=@)/g,
  /(\/share\/)[^\s/?["'`]+/g,
  /(\/[^\s?]*\?)\S+/g,
  /\b((?:bearer|basic) )[\w.~+/=-]{16,}/gi,
  // An installation's token may be hundreds of characters, with dots and dashes.
  /(gh[opsur]_|github_pat_|[rs]k_(?:live|test)_|whsec_|proctor_token_)[\w.-]+/g,
  /()eyJ[\w-]+\.[\w.-]+/g,
  /(-----BEGIN ).*/g,
];

/** A quotation that is more than one name or path. An apostrophe within a word opens none. */
const QUOTATION = /(?<![\w)\]./-])(["'`])(?![\w@./:[\]-]*(?:\(\))?\1)/;

/**
 * Makes text fit for a log. Messages quote what they were given, as Prisma's do a query's arguments
 * and a parser's the source, so this keeps one line, as far as its first quotation.
 */
export function scrub(text: string, env: NodeJS.ProcessEnv = process.env): string {
  let whole = text.trim();
  for (const secret of secretValues(env)) whole = whole.replaceAll(secret, REMOVED);
  let line = (whole.split(/[\r\n]/, 1)[0] ?? "").slice(0, LONGEST_TEXT * 10);
  for (const shape of SECRET_SHAPES) line = line.replace(shape, `$1${REMOVED}`);
  const quotation = line.search(QUOTATION);
  return (quotation < 0 ? line : line.slice(0, quotation) + REMOVED).slice(0, LONGEST_TEXT);
}

function secretValues(env: NodeJS.ProcessEnv): string[] {
  const values = Object.entries(env).flatMap(([name, value = ""]) => {
    if (SECRET_SETTING.test(name)) return [value.trim()];
    const url = name.endsWith("_URL") && URL.parse(value);
    return url ? [passwordOf(url), unescape(passwordOf(url))] : [];
  });
  // Longest first, or a secret that holds another would be left in part.
  return values
    .filter((value) => value.length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
}
