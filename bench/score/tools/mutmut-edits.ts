import type { Edit } from "../fault.ts";

/** `package.x_function__mutmut_1` or `package.xǁClassǁmethod__mutmut_1`. */
const MUTANT_NAME = /\.(?<stem>x(?:_|ǁ(?<owner>\w+)ǁ)(?<name>\w+)__mutmut_)(?<number>\d+)$/;
const TOKENS = /[a-z]*"(?:\\.|[^"\\\n])*"|[a-z]*'(?:\\.|[^'\\\n])*'|\w+|[-+*/%<>=!&|^]+|[^]/g;

/** mutmut writes a whole copy of a function for each fault; the edit is where that copy differs. */
export function editOfMutant(source: string, generated: string, mutant: string): Edit | undefined {
  const { stem, owner, name, number } = MUTANT_NAME.exec(mutant)?.groups ?? {};
  const original = functionAfterName(generated, `${stem}orig`);
  const changed = functionAfterName(generated, `${stem}${number}`);
  if (!original || !changed) return undefined;
  const scope = owner ? source.search(new RegExp(`^class ${owner}\\b`, "m")) : 0;
  const heading = `def ${name}`;
  const found = source.indexOf(heading + original, scope);
  if (found < 0) return undefined;

  const before = original.match(TOKENS) ?? [];
  const after = changed.match(TOKENS) ?? [];
  let start = found + heading.length;
  while (before.length > 0 && before[0] === after[0]) {
    start += before.shift()?.length ?? 0;
    after.shift();
  }
  while (before.length > 0 && before.at(-1) === after.at(-1)) {
    before.pop();
    after.pop();
  }
  return { start, end: start + before.join("").length, replacement: after.join("") };
}

/** From a function's opening bracket to the last line that is indented under it. */
function functionAfterName(code: string, name: string): string | undefined {
  const pattern = `^( *)(?:async )?def ${name}\\b(.*(?:\\n+\\1[ \\t)].*)*)`;
  return new RegExp(pattern, "m").exec(code)?.[2];
}

/** mutmut's results name no operator, so the kind is read from the edit. */
export function kindOfEdit(source: string, { start, end, replacement }: Edit): string {
  const [before, after] = [source.slice(start, end).trim(), replacement.trim()];
  if (after === "None") return "value to None";
  if (before === "not" || after === "not") return "negation";
  if (after === "") return "removal";
  if (/^[a-z]*["']/.test(before) && /["']$/.test(after)) return "string";
  if (/^\d/.test(before) && /^\d/.test(after)) return "number";
  if (/^(True|False)$/.test(after)) return "boolean";
  if (/^([-+*/%<>=!&|^]+|and|or)$/.test(after)) return "operator";
  if (/\b(and False|or True)\b/.test(after)) return "condition";
  return "other";
}
