import { type Remarker, wordsOf } from "./scenario.ts";
import type { Line } from "./sections.ts";

/** A shorter line, such as "Save it.", may be in a prompt by chance. */
const LEAST_CHARACTERS = 20;
const LEAST_TELLING_WORDS = 5;
const PARAPHRASE_SHARE = 0.9;

/**
 * Refuses a prompt that holds an item of the list, or one of its lines, and warns of one that holds
 * nearly all of an item's words in another order.
 */
export function findLeaks(
  prompt: string,
  { heading, lines, items }: { heading: string; lines: readonly Line[]; items: readonly Line[] },
  remark: Remarker,
): void {
  const spaced = (text: string): string => text.trim().toLowerCase().replace(/\s+/g, " ");
  const [promptText, promptWords] = [spaced(prompt), wordsOf(prompt)];
  const [wording, vocabulary] = [` ${promptWords.join(" ")} `, new Set(promptWords)];
  const copied = lines.filter(({ text }) => {
    const line = spaced(text.trim().replace(/^[-*]+/, ""));
    return line.length >= LEAST_CHARACTERS && promptText.includes(line);
  });

  for (const [at, { number, text }] of items.entries()) {
    const words = wordsOf(text);
    const item = words.join(" ");
    const next = items[at + 1]?.number ?? Infinity;
    const telling = [...new Set(words.filter((word) => word.length > 3 || /\d/.test(word)))];
    const shared = telling.filter((word) => vocabulary.has(word));
    if (
      (item.length >= LEAST_CHARACTERS && wording.includes(` ${item} `)) ||
      copied.some((line) => line.number >= number && line.number < next)
    ) {
      remark(
        number,
        `The Prompt gives away this ${heading}: "${text}" State only the user's goal.`,
      );
    } else if (
      telling.length >= LEAST_TELLING_WORDS &&
      shared.length >= PARAPHRASE_SHARE * telling.length
    ) {
      remark(number, `The Prompt has nearly every word of this ${heading}: "${text}"`, "warning");
    }
  }
}
