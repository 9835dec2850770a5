export interface Line {
  /** From 1. */
  number: number;
  text: string;
}

export interface Section {
  heading: string;
  line: number;
  lines: Line[];
}

const FENCE = /^(`{3,}|~{3,})(.*)/;

/** What stands under each `##` heading outside code, by the heading in lower case. Repeats are joined. */
export function readSections(lines: readonly string[], start: number): Map<string, Section> {
  const sections = new Map<string, Section>();
  let current: Section | undefined;
  let fence: string | undefined;
  for (const [offset, text] of lines.slice(start).entries()) {
    const number = start + offset + 1;
    const heading = fence === undefined ? headingIn(text) : undefined;
    fence = fenceAfter(text, fence);
    if (heading === undefined) {
      current?.lines.push({ number, text });
      continue;
    }
    const key = heading.toLowerCase().replace(/[\s_-]+/g, " ");
    current = sections.get(key) ?? { heading, line: number, lines: [] };
    sections.set(key, current);
  }
  return sections;
}

/** Less the blank lines around it. */
export function textOf(section: Section | undefined): string {
  const texts = section?.lines.map(({ text }) => text) ?? [];
  const isFilled = (text: string): boolean => text.trim() !== "";
  return texts.slice(texts.findIndex(isFilled), texts.findLastIndex(isFilled) + 1).join("\n");
}

function headingIn(line: string): string | undefined {
  return /^##\s/.test(line) ? line.slice(2).trim().replace(/:$/, "") || undefined : undefined;
}

/** The code fence that is open after a line. */
export function fenceAfter(line: string, open: string | undefined): string | undefined {
  const [, marks, rest = ""] = FENCE.exec(line) ?? [];
  if (marks === undefined) return open;
  if (open === undefined) return marks.startsWith("`") && rest.includes("`") ? undefined : marks;
  return marks.startsWith(open) && rest.trim() === "" ? undefined : open;
}
