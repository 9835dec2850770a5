// A repository's text goes into Markdown only as code, where it cannot link, mention or format.

/** Words that no Markdown dialect, nor GitHub's linking of names and addresses, takes for more. */
const PLAIN_WORDS = /^(?:[A-Za-z0-9,;' ]|\.(?= |$))*$/;

export function codeSpan(text: string): string {
  const line = text.replace(/\s+/g, " ");
  const fence = fenceFor(line, 1);
  return line === "" || line.includes("`") ? `${fence} ${line} ${fence}` : fence + line + fence;
}

/** Only at the start of a line, outside any list or quote. */
export function codeBlock(language: string, text: string): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** A sentence that quotes code between backticks. One that could be more than that is all code. */
export function prose(sentence: string): string {
  const parts = sentence.trim().split("`");
  const isPlain =
    parts.length % 2 === 1 &&
    !/^\d|``/.test(sentence.trim()) &&
    parts.every((part, index) => index % 2 === 1 || PLAIN_WORDS.test(part));
  if (!isPlain) return codeSpan(sentence);
  return parts.map((part, index) => (index % 2 === 1 ? codeSpan(part) : part)).join("");
}

function fenceFor(text: string, shortest: number): string {
  const runs = text.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), shortest));
}
