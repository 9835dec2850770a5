import { readFileSync, statSync } from "node:fs";
import { relative, resolve } from "node:path";
import { MAX_CRITERIA_SOURCE_LENGTH, badUsage, parseCriteria } from "@proctor/core";
import { type IssueAccess, issueName, readIssue } from "./github-issue.ts";

const MOST_BYTES = 4 * MAX_CRITERIA_SOURCE_LENGTH;

export interface ImportedCriterion {
  text: string;
  /** The file's path, or `owner/name#7`. */
  source: string;
}

/** From a Markdown or Gherkin file that the user names, or a GitHub issue by its URL or as `owner/name#7`. */
export async function importCriteria(
  typed: string,
  { root, ...access }: IssueAccess & { root: string },
): Promise<ImportedCriterion[]> {
  const issue = issueName(typed.trim());
  const path = resolve(root, typed);
  const source = issue ? `${issue.repository}#${issue.number}` : relative(root, path);
  const text = issue ? await readIssue(issue, access) : readDocument(path, typed);
  return (await parseCriteria(text, source)).map((criterion) => ({ text: criterion, source }));
}

function readDocument(path: string, typed: string): string {
  const refuse = (cause: string, advice: string) => badUsage(`${typed} ${cause}.`, advice);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) {
    const advice = "Name a Markdown or Gherkin file, an issue's URL, or owner/name#7.";
    throw refuse("is neither a file nor a GitHub issue", advice);
  }
  if (stats.size > MOST_BYTES)
    throw refuse("is too long", "Import only the part that holds the criteria.");
  const bytes = readFileSync(path);
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw refuse("is not text in UTF-8", "Save it as Markdown or Gherkin, in UTF-8.");
  }
}
