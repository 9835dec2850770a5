import { readdir, readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { lexer, walkTokens, type Token } from "marked";
import { sectionsOf, type Section } from "./sections.ts";

export interface ManualPage {
  /** From the repository's root. */
  file: string;
  href: string;
  title: string;
  markdown: string;
  sections: Section[];
}

export interface Manual {
  /** The README, then what it lists in that order, then the rest by name. */
  pages: ManualPage[];
  /** By name in `docs/`. */
  images: Map<string, { type: string; bytes: Uint8Array<ArrayBuffer> }>;
}

const IMAGE_TYPES: Record<string, string> = {
  ".gif": "image/gif",
  ".jpeg": "image/jpeg",
  ".jpg": "image/jpeg",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".webp": "image/webp",
};

let manual: Promise<Manual> | undefined;

/** Read once, whole, so that nothing in a request ever becomes a path. The app runs in `apps/web`. */
export function loadManual(): Promise<Manual> {
  return (manual ??= readManual(join(/* turbopackIgnore: true */ process.cwd(), "../..")));
}

export async function readManual(root: string): Promise<Manual> {
  const at = (file: string): string => join(/* turbopackIgnore: true */ root, file);
  const names = (await readdir(at("docs"))).toSorted();
  const readme = pageOf("README.md", "/docs", await readFile(at("README.md"), "utf8"));
  const pages = new Map<string, ManualPage>();
  const images: Manual["images"] = new Map();
  for (const name of names) {
    const [file, type] = [`docs/${name}`, IMAGE_TYPES[extname(name)]];
    if (type) images.set(name, { type, bytes: await readFile(at(file)) });
    if (extname(name) !== ".md") continue;
    const href = `/docs/${encodeURIComponent(name.slice(0, -".md".length))}`;
    pages.set(file, pageOf(file, href, await readFile(at(file), "utf8")));
  }
  const files = new Set([...linksInTables(readme.markdown), ...pages.keys()]);
  const ordered = [...files].flatMap((file) => pages.get(file) ?? []);
  return { pages: [{ ...readme, title: "Overview" }, ...ordered], images };
}

function pageOf(file: string, href: string, markdown: string): ManualPage {
  const sections = sectionsOf(markdown);
  const title = sections.find(({ depth }) => depth === 1)?.heading ?? file;
  return { file, href, title, markdown, sections };
}

/** The README's prose links to pages too, in no order. */
function linksInTables(markdown: string): string[] {
  const links: string[] = [];
  const tables = lexer(markdown).filter(({ type }) => type === "table");
  void walkTokens(tables, (token: Token) => {
    if (token.type === "link") links.push(String(token.href).replace(/#.*/, ""));
  });
  return links;
}
