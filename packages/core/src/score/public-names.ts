import type { ReportFile } from "./report.ts";

const PRIVATE_NAME = /^(?!__\w+__$)[_#]/;
const NAME = /[\p{ID_Continue}$]+/gu;

/** Each form captures text in which every word is taken for an exported name. */
const EXPORTS = [
  /\bexport\s+(?:(?:default|async|abstract|const|let|var|class|enum|function)\b[\s*]*)+([\p{ID_Continue}$]*)/gu,
  /\b(?:export(?:\s+default)?|exports\s*=)\s*\{([^{}]*)/g,
  /\b(?:export|exports)\s*=\s*(?:(?:async|class|function)\b[\s*]*)*([\w$]+)/g,
  /\bexports\.([\w$]+\s*=\s*[\w$]*)/g,
];

/** A line that declares a method: its modifiers and its name. An `enclosing` name has no `#`. */
const METHOD =
  /^[ \t]*((?:(?:public|private|protected|static|override|async|get|set)[ \t]+)*\*?#?)([\p{ID_Continue}$]+)[(<]/gmu;

/**
 * Tells whether a fault's `enclosing` name can be used from outside its file. It goes by the text
 * alone, which is enough for putting faults in order. The top level of a file is not a function.
 */
export function publicNameTest({
  language,
  source,
}: Pick<ReportFile, "language" | "source">): (enclosing: string | undefined) => boolean {
  const exported = new Set(language === "python" ? [] : exportedNames(source));
  const hidden = new Set(language === "python" ? [] : hiddenMethods(source));
  return (enclosing) => {
    if (enclosing === undefined) return false;
    const names = enclosing.split(".");
    if (names.some((name) => PRIVATE_NAME.test(name))) return false;
    if (names.slice(1).some((name) => hidden.has(name))) return false;
    return exported.size === 0 || names[0] === "default" || exported.has(names[0] ?? "");
  };
}

/** The names of which every method in the file is hidden. */
function hiddenMethods(source: string): string[] {
  const isHidden = new Map<string, boolean>();
  for (const [, modifiers = "", name = ""] of source.matchAll(METHOD))
    isHidden.set(name, isHidden.get(name) !== false && /#|private|protected/.test(modifiers));
  return [...isHidden].flatMap(([name, hidden]) => (hidden ? name : []));
}

function exportedNames(source: string): string[] {
  return EXPORTS.flatMap((form) =>
    [...source.matchAll(form)].flatMap(([, names = ""]) => names.match(NAME) ?? ["default"]),
  );
}
