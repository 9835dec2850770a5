import { blocksIn } from "./fences.ts";

/** Its message is for the agent, and rests on nothing but its own reply and the code. */
export class Refused extends Error {
  override name = "Refused";
}

/** `path` is as the agent wrote it, if it did. Without `search`, `text` is a whole file. */
export interface Edit {
  path: string | undefined;
  search?: string;
  text: string;
}

/** For an agent's instructions. */
export const EDIT_FORM = `FILE: the file's path
<<<<<<< SEARCH
the lines as they are now
=======
the lines as they should be
>>>>>>> REPLACE`;

const OPENING = /^ *<{4,9} ?SEARCH.*\n/m;
const DIVIDER = /^ *={5,9} *\n/m;
const CLOSING = /^ *>{4,9} ?REPLACE.*$/m;
const LABELLED = /^[\s#*/>-]*FILE(?:NAME)?\W*?:[\s*`"']*([^\n`*"']*?\.\w+)(?=[\s`*"']|$)/gim;
const ALONE = /^[\s#*/`]*([\w./-]+\.(?:py|[cm]?[jt]sx?))[\s`*:]*$/gm;
const IS_CODE = /^(py(thon3?)?|[cm]?[jt]sx?|javascript|typescript)?$|\.\w+$/i;

export function readEdits(reply: string): Edit[] {
  const [head = "", ...rest] = reply.split(OPENING);
  if (rest.length === 0) return wholeFiles(reply);
  let path = pathIn(head);
  return rest.map((part) => {
    const [body = "", after = ""] = part.split(CLOSING);
    const [search = "", text, extra] = body.split(DIVIDER);
    if (text === undefined || extra !== undefined || !CLOSING.test(part))
      throw new Refused("Each SEARCH needs one line of ======= and then >>>>>>> REPLACE.");
    const edit = { path, search: unfenced(search), text: unfenced(text) };
    path = pathIn(after) ?? path;
    return edit;
  });
}

function pathIn(prose: string): string | undefined {
  const last = (pattern: RegExp): string | undefined => [...prose.matchAll(pattern)].at(-1)?.[1];
  return last(LABELLED) ?? last(ALONE);
}

function unfenced(text: string): string {
  return /^```\w*\n([^]*)```\s*$/.exec(text)?.[1] ?? text;
}

/** A reply may also quote the old code or show a call, so of blocks with no path the longest counts. */
function wholeFiles(reply: string): Edit[] {
  const edits = blocksIn(reply)
    .filter(({ language }) => IS_CODE.test(language))
    .map(({ before, code }) => {
      const [firstLine = ""] = code.split("\n", 1);
      const inside = pathIn(firstLine);
      const text = inside && /FILE/i.test(firstLine) ? code.slice(firstLine.length + 1) : code;
      return { path: inside ?? pathIn(before), text };
    });
  const labelled = edits.filter(({ path }) => path);
  if (labelled.length > 0) return labelled;
  const longest = Math.max(...edits.map(({ text }) => text.length));
  const chosen = edits.findLast(({ text }) => text.length >= longest / 2);
  if (chosen) return [chosen];
  throw new Refused("It held no SEARCH and REPLACE, and no file in a code block.");
}
