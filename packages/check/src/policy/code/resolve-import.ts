import { posix } from "node:path";
import { languageOf } from "@proctor/score";

const SCRIPT_ENDINGS = ["", ".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs"];
/** TypeScript imports `./rates.ts` as `./rates.js`. */
const COMPILED_ENDING = /\.[cm]?jsx?$/;
/** What projects map to a folder of their own: `@/x`, `~/x`, `#x`, `$lib/x`, `@pages/x`. */
const ALIAS = /^(?:[@~#$][\w-]*\/|[#~])/;

export type ResolveImport = (specifier: string, importer: string) => string | undefined;

/**
 * Finds the repository's file that an import names. Aliases and Python's path are set by code that
 * policy does not run, so those imports go to the nearest file whose path ends as they do.
 */
export function importResolver(paths: ReadonlySet<string>): ResolveImport {
  let byName: Map<string, string[]> | undefined;
  const known = new Map<string, string | undefined>();

  const endingIn = (stem: string, importer: string): string | undefined => {
    byName ??= Map.groupBy([...paths].filter(languageOf), (path) => posix.basename(stemOf(path)));
    const isPython = importer.endsWith(".py");
    const fits = (path: string): boolean => {
      if (path.endsWith(".py") !== isPython || !`/${stemOf(path)}`.endsWith(`/${stem}`))
        return false;
      const top = stemOf(path).slice(0, -stem.length);
      if (!isPython) return stem.includes("/") || sharedDepth(path, importer) > 0;
      const isAbove = importer.startsWith(top);
      return !paths.has(`${top}__init__.py`) && (isAbove || /(^|\/)(src|lib)\/$/.test(top));
    };
    return (byName.get(posix.basename(stem)) ?? [])
      .filter((path) => path !== importer && fits(path))
      .sort(
        (a, b) => sharedDepth(b, importer) - sharedDepth(a, importer) || a.length - b.length,
      )[0];
  };

  const python = (specifier: string, importer: string): string | undefined => {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const stem = specifier.slice(dots).replaceAll(".", "/");
    if (dots === 0) return endingIn(stem, importer);
    const path = posix.join(importer, "../".repeat(dots), stem);
    return [`${path}.py`, posix.join(path, "__init__.py")].find((it) => paths.has(it));
  };

  const script = (specifier: string, importer: string): string | undefined => {
    if (specifier.startsWith("."))
      return relativeCandidates(specifier, importer).find((it) => paths.has(it));
    const name = specifier.replace(COMPILED_ENDING, "").replace(/(\/index)?(\.[cm]?tsx?)?$/, "");
    if (ALIAS.test(name)) {
      const [kept, dropped] = [name.replace(/^[@~#$]\/?/, ""), name.replace(ALIAS, "")];
      const isScope = /^@\w/.test(name) && !dropped.includes("/");
      return endingIn(kept, importer) ?? (isScope ? undefined : endingIn(dropped, importer));
    }
    return name.includes("/") ? endingIn(name, importer) : undefined;
  };

  return (specifier, importer) => {
    const isPython = importer.endsWith(".py");
    const key = `${isPython}\0${posix.dirname(importer)}\0${specifier}`;
    if (!known.has(key)) known.set(key, (isPython ? python : script)(specifier, importer));
    return known.get(key);
  };
}

/** The paths that a script's relative import may name, the likeliest first. */
export function relativeCandidates(
  specifier: string,
  importer: string,
  otherEndings: readonly string[] = [],
): string[] {
  const stem = specifier.replace(COMPILED_ENDING, "");
  const endings = [...SCRIPT_ENDINGS, ...otherEndings];
  return [...new Set([specifier, stem, `${stem}/index`])].flatMap((name) =>
    endings.map((ending) => posix.join(posix.dirname(importer), name + ending)),
  );
}

/** A path as an import would give it. */
export function stemOf(path: string): string {
  return path.replace(/(?:\/(?:index|__init__))?\.\w+$/, "");
}

function sharedDepth(a: string, b: string): number {
  const [left, right] = [a.split("/"), b.split("/")];
  const differs = left.findIndex((name, index) => name !== right[index]);
  return differs < 0 ? left.length : differs;
}
