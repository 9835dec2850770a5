import { product } from "./places.ts";
import type { Answer, Requests } from "./protocol.ts";
import { asText, bytesOf, walk } from "./walk.ts";

const CODE_FILE = /\.(py|[cm]?[jt]sx?|go|rs|rb|java|kt|swift|c|h|cc|cpp|cs|php|sh)$/;
/** Help text that a program holds is not code, though it is in the source. */
const CODE_LINE =
  /^(def|class|import|from|return|if|for|const|let|function|export)\b.*[^.]$| = |[;{]$/;
/** A stack trace quotes fewer lines in a row than this. */
const LEAST_LINES = 8;
const LEAST_CODE_LINES = 4;

/** Which of these outputs show a stretch of the repository's code. */
export function findSource({ outputs }: Requests["findSource"]): Answer<"findSource"> {
  const shownIn = new Map<string, number>();
  for (const [output, lines] of outputs.entries())
    for (const line of lines) shownIn.set(line, shownIn.get(line) ?? output);
  const found: Answer<"findSource">["found"] = [];
  for (const entry of walk(product())) {
    if (!CODE_FILE.test(entry.path)) continue;
    let run: string[] = [];
    for (const line of linesOf(asText(bytesOf(entry, 1_000_000)) ?? "")) {
      run = shownIn.has(line) ? [...run.slice(1 - LEAST_LINES), line] : [];
      const code = run.filter((each) => CODE_LINE.test(each));
      if (run.length < LEAST_LINES || code.length < LEAST_CODE_LINES) continue;
      found.push({
        output: Math.max(...run.map((each) => shownIn.get(each) ?? 0)),
        path: entry.path,
      });
      break;
    }
  }
  return { found };
}

function linesOf(text: string): string[] {
  return text.split("\n").flatMap((line) => line.trim() || []);
}
