import { posix } from "node:path";
import type { Manual } from "./read-manual.ts";

/** An address, or a file of the repository that the app does not serve. */
export type Target = { href: string } | { file: string };

/** Where a link in the file `from` leads, once the manual is served by the app. */
export function resolveLink(manual: Manual, from: string, link: string): Target {
  if (/^(https?:|mailto:|#)/i.test(link)) return { href: link };
  const [, path = "", anchor = ""] = /^([^#]*)(.*)$/s.exec(link) ?? [];
  const file = posix.join(path.startsWith("/") ? "." : posix.dirname(from), path);
  const page = manual.pages.find((each) => each.file === file);
  if (page) return { href: page.href + anchor };
  const name = posix.relative("docs", file);
  return manual.images.has(name) ? { href: `/docs/images/${encodeURIComponent(name)}` } : { file };
}
