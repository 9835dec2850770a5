import type { SourceFile } from "../faults/fault.ts";

/**
 * What the baseline did outside the project's modules outlasts a reload, so a fault that leaves it
 * undone would go unnoticed. These tell, from its text, whether a file may do such things.
 */

const PACKAGE_IMPORT =
  /\b(?:import|const|let|var)\s+([\w$\s,{}*]{1,2000}?)(?:\bfrom|=\s*require\()\s*["'](?!\.|node:)/g;
const STATEMENT_ON_A_NAME = /(?:^|[;{)]|\belse\b|=>|&&)[ \t]*(?:await\s+)?([\w$]+)[.(]/gm;
const REACT_HOOK = /^use[A-Z]/;
const FILE_WORK =
  /write|dump|save|mkdir|makedirs|touch|copy|rename|unlink|remove|\brm(Sync|tree)?\(|\bopen\(|\.to_\w+\(|sqlite/i;

/** As `dayjs.extend(utc)` does: a call on something from a package, made for its effect. */
export function maySetUpPackage({ text }: SourceFile): boolean {
  const imported = new Set(
    [...text.matchAll(PACKAGE_IMPORT)].flatMap(([, names = ""]) => names.split(/[^\w$]+/)),
  );
  return [...text.matchAll(STATEMENT_ON_A_NAME)].some(
    ([, name = ""]) => imported.has(name) && !REACT_HOOK.test(name),
  );
}

export function mayWriteFiles({ text }: SourceFile): boolean {
  return FILE_WORK.test(text);
}
