import { badUsage } from "../runs/failure.ts";
import { MAX_CRITERIA_SOURCE_LENGTH, gather } from "./import-limits.ts";

const GHERKIN_START =
  /^(Feature:|Scenario( Outline| Template)?:|Background:|Rule:|#[ \t]*language[ \t]*:)/;

/** The criteria in a Markdown or Gherkin text, in order. Throws a `RunFailure` if it has none. */
export async function parseCriteria(typed: string, fileName = ""): Promise<string[]> {
  if (typed.length > MAX_CRITERIA_SOURCE_LENGTH) {
    const message = `The text has more than ${MAX_CRITERIA_SOURCE_LENGTH} characters.`;
    throw badUsage(message, "Import only the part that holds the criteria.");
  }
  const text = typed.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const criteria = gather(
    isGherkin(text, fileName)
      ? (await import("./gherkin-criteria.ts")).gherkinCriteria(text)
      : (await import("./markdown-criteria.ts")).markdownCriteria(text),
  );
  if (criteria.length > 0) return criteria;
  throw badUsage(
    `No criteria were found${fileName && ` in ${fileName}`}.`,
    'List them as bullets under an "Acceptance criteria" heading, or as Gherkin scenarios.',
  );
}

function isGherkin(text: string, fileName: string): boolean {
  if (/\.(feature|md|markdown)$/i.test(fileName)) return /\.feature$/i.test(fileName);
  const lines = text.split("\n").map((line) => line.trim());
  const first = lines.find((line) => GHERKIN_START.test(line) || !/^(@|#|$)/.test(line)) ?? "";
  // Many an issue opens with "Feature: ...", and goes on in Markdown.
  const hasSteps = lines.some((line) => /^(Given|When|Then) /.test(line));
  if (lines.some((line) => /^```\w/.test(line))) return false;
  return first.startsWith("#") || (GHERKIN_START.test(first) && hasSteps);
}
