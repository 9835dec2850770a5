import { posix } from "node:path";
import { type Edit, Refused, replaceLines } from "@proctor/models/edits";
import { changed } from "../../examples/render/source-text.ts";
import { type Code, type Definition, definitionsIn } from "./definitions.ts";

const IMPORT = /^(import|from)\b/;

/** Applies all of them or throws `Refused`. `mayAdd` says whether a new file would be the task's own. */
export async function applyEdits(
  code: Code,
  edits: readonly Edit[],
  mayAdd: (path: string) => boolean,
): Promise<Code> {
  const next = new Map(code);
  for (const edit of edits) {
    const path = pathOf(edit, next, mayAdd);
    const before = next.get(path) ?? "";
    const search = edit.search?.trim() ? edit.search : undefined;
    next.set(
      path,
      search ? replaceLines(before, search, edit.text) : await rewritten(path, before, edit.text),
    );
  }
  for (const [path, text] of next) {
    const found = text === code.get(path) ? [] : await definitionsIn(path, text);
    if ("problem" in found) throw new Refused(`It would break ${path}. ${found.problem}.`);
  }
  return next;
}

function pathOf({ path, search }: Edit, code: Code, mayAdd: (path: string) => boolean): string {
  const all = [...code.keys()];
  const given = path === undefined ? undefined : posix.normalize(path.replaceAll("\\", "/"));
  if (given !== undefined && (code.has(given) || mayAdd(given))) return given;
  const [only, other] = all.filter((each) =>
    given === undefined
      ? all.length === 1 || (search !== undefined && code.get(each)?.includes(search.trim()))
      : each.endsWith(`/${given}`) || given.endsWith(`/${each}`),
  );
  if (only && !other) return only;
  throw new Refused(
    `After FILE: give one of the files that you may change: ${all.slice(0, 50).join(", ")}.`,
  );
}

/**
 * Asked for a whole file, a model often gives only the definitions that it changed. So where a
 * public one is missing, each that it gave takes the place of the one with its name.
 */
async function rewritten(path: string, before: string, given: string): Promise<string> {
  const [old, fresh] = [await definitionsIn(path, before), await definitionsIn(path, given)];
  if ("problem" in old || "problem" in fresh) return given;
  const names = new Set(fresh.map(({ name }) => name));
  const textOf = (text: string, it: Definition): string => text.slice(it.start, it.end);
  const isPublic = (it: Definition): boolean =>
    /^(export|@|(async )?(def|class) [^_])|^module\.exports/.test(textOf(before, it));
  const isKept = (it: Definition): boolean =>
    it.name ? names.has(it.name) : given.includes(textOf(before, it).slice(0, 14));
  if (old.filter(isPublic).every(isKept)) return given;

  const twinOf = (it: Definition): Definition | undefined =>
    old.findLast(({ name }) => name !== undefined && name === it.name);
  const firstTwin = fresh.map(twinOf).find(Boolean);
  if (!firstTwin)
    throw new Refused("It was not the whole file. To change a part, use SEARCH and REPLACE.");
  const lastImport = old.findLast((it) => IMPORT.test(textOf(before, it)));
  const changes = fresh.flatMap((it) => {
    const [twin, text] = [twinOf(it), textOf(given, it)];
    if (twin) return { start: twin.start, end: twin.end, text };
    if (it.name) return { start: firstTwin.start, end: firstTwin.start, text: `${text}\n\n` };
    if (!IMPORT.test(text) || before.includes(text)) return [];
    const at = lastImport?.end ?? old.find(({ name }) => name)?.start ?? 0;
    return { start: at, end: at, text: lastImport ? `\n${text}` : `${text}\n\n` };
  });
  return changed(
    before,
    changes.toSorted((a, b) => a.end - b.end),
  );
}
