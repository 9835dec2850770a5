import type { Task } from "@proctor/core";
import { isTestFile } from "@proctor/score";
import { readProjectFile } from "../examples/project-files.ts";
import { isByProctor } from "../examples/render/marker.ts";
import { spaced, wholePhrase } from "./blindness/phrases.ts";
import { listFiles, requireAtMost } from "./read-files.ts";

const MOST_SEARCHED_MB = 30;
const DOCUMENT =
  /(?<!(^|\/)(package|proctor))\.(mdx?|feature|txt|rst|html?|ya?ml|jsonl?|log|patch)$/;

/**
 * What no sandbox may see, besides the task files: the owner's seed tests, each document or test
 * that quotes a criterion, and the tests that Proctor wrote from some. A repair runs such tests stripped.
 */
export function pathsToHide(root: string, task: Task, seedTests: readonly string[] = []): string[] {
  const searched = listFiles(root).filter((path) => isTestFile(path) || DOCUMENT.test(path));
  requireAtMost(MOST_SEARCHED_MB, root, searched, "tests and documents");
  // As `criteriaIn` does, but with the criteria's words found once, and not for each file.
  const quotes = task.criteria
    .filter(({ text }) => wholePhrase(text).length > 0)
    .map(({ text }) => spaced(text));
  const telling = searched.filter((path) => {
    const text = readProjectFile(root, path);
    if (text === undefined) return false;
    if (isTestFile(path) && isByProctor(text)) return true;
    const words = spaced(text);
    return quotes.some((quote) => words.includes(quote));
  });
  return [...new Set([...seedTests, ...telling])];
}
