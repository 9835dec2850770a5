/** Text as a quote compares: whatever its case, spacing, emphasis and kind of quotation marks. */
export function quotable(text: string, isHtml = false): string {
  return (isHtml ? text.replace(/<\/?[a-z][^<>]*>/gi, "") : text)
    .toLowerCase()
    .replace(/[`*\ufeff]/g, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\s+/g, " ")
    .trim();
}

export interface QuotedLine {
  /** From 0. */
  index: number;
  /** As it compares. */
  text: string;
}

/** The lines that the first occurrence of a quote lies on. None where it does not occur. */
export function linesQuoted(text: string, quote: string, path = ""): QuotedLine[] {
  const isHtml = /\.html?$/i.test(path);
  const lines = text
    .split("\n")
    .map((line, index) => ({ index, text: quotable(line, isHtml) }))
    .filter((line) => line.text !== "");
  const wanted = quotable(quote, isHtml);
  const start =
    wanted === ""
      ? -1
      : lines
          .map((line) => line.text)
          .join(" ")
          .indexOf(wanted);
  if (start < 0) return [];
  let end = -1;
  return lines.filter((line) => {
    const from = end + 1;
    end = from + line.text.length;
    return from < start + wanted.length && end > start;
  });
}
