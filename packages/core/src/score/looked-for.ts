import type { ScoreReport } from "./report.ts";

/** Tells whether a run would list a file if it were there, so that its absence means something. */
export function lookedFor(details: ScoreReport["proctor"]): (path: string) => boolean {
  const skipped = new Set(details.skippedFiles.map(({ path }) => path));
  const places = new Set(details.wholeRepository ? ["."] : details.paths);
  return (path) => {
    const parts = path.split("/");
    const isInside =
      places.has(".") || parts.some((_, last) => places.has(parts.slice(0, last + 1).join("/")));
    return isInside && !skipped.has(path);
  };
}
