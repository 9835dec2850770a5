import type { Snapshot } from "../../change/change.ts";
import { conftestsAbove } from "../code/load-program.ts";
import { submodule } from "../code/lower-python.ts";
import type { ResolveImport } from "../code/resolve-import.ts";

const SCRIPT_IMPORT = /\b(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']/g;
const PYTHON_IMPORT =
  /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+import[ \t]+(\([^)]*\)|.*)|import[ \t]+([\w.]+))/gm;
const PYTHON_LATE_IMPORT = /\b(?:import_module|importorskip|__import__)\(\s*["']([\w.]+)["']/g;

export interface Imports {
  files: string[];
  /** The imports that name no file of the repository. */
  packages: string[];
}

/** Read from the text, since following a product's imports would otherwise mean parsing all of it. */
export function importReader(
  side: Snapshot,
  resolve: ResolveImport,
): (path: string) => Promise<Imports> {
  const known = new Map<string, Promise<Imports>>();
  const read = async (path: string): Promise<Imports> => {
    const text = (await side.text(path)) ?? "";
    const specifiers = path.endsWith(".py")
      ? pythonSpecifiers(text)
      : [...text.matchAll(SCRIPT_IMPORT)].map(([, from = ""]) => from);
    const files = specifiers.flatMap((specifier) => resolve(specifier, path) ?? []);
    return {
      files: [...files, ...conftestsAbove(path, side.paths)],
      packages: specifiers.filter((it) => !resolve(it, path)),
    };
  };
  return (path) => {
    const imports = known.get(path) ?? read(path);
    known.set(path, imports);
    return imports;
  };
}

function pythonSpecifiers(text: string): string[] {
  const late = [...text.matchAll(PYTHON_LATE_IMPORT)].map(([, module = ""]) => module);
  const stated = [...text.matchAll(PYTHON_IMPORT)].flatMap(([, from, names = "", module = ""]) =>
    from === undefined
      ? module
      : [from, ...(names.match(/\w+/g) ?? []).map((name) => submodule(from, name))],
  );
  return [...stated, ...late];
}
