import { cut } from "./protocol.ts";

const MOST_MATCHES = 100;

/** The first lines that hold some text, whatever its case. It reads no more files than it needs. */
export function searchTexts(
  files: Iterable<{ path: string; text?: string | undefined }>,
  wanted: string,
): string {
  const lower = wanted.toLowerCase();
  const matches: string[] = [];
  for (const { path, text = "" } of files) {
    for (const [at, line] of text.split("\n").entries()) {
      if (line.toLowerCase().includes(lower))
        matches.push(`${path}:${at + 1}: ${line.trim().slice(0, 300)}`);
      if (matches.length === MOST_MATCHES) return cut(matches.join("\n"));
    }
  }
  return cut(matches.join("\n") || "Nothing matches.");
}
