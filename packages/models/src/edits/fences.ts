/** A code block that nothing in the text can close. */
export function fenced(text: string, language = ""): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.replace(/\n$/, "")}\n${fence}`;
}

export interface Block {
  /** All that stands between it and the block before. */
  before: string;
  language: string;
  code: string;
}

/** The code blocks of a reply. The last may have been left open. */
export function blocksIn(reply: string): Block[] {
  const blocks: Block[] = [];
  let lines: string[] = [];
  let open: (Omit<Block, "code"> & { fence: string; margin: string }) | undefined;
  const close = ({ before, language, margin }: NonNullable<typeof open>): void => {
    const code = lines.map(
      (line) => `${line.startsWith(margin) ? line.slice(margin.length) : line}\n`,
    );
    blocks.push({ before, language, code: code.join("") });
  };
  for (const line of reply.split("\n")) {
    const [, margin = "", fence, language = ""] = /^( *)(`{3,})([^`]*)$/.exec(line) ?? [];
    if (fence && !open)
      open = { before: lines.join("\n"), language: language.trim(), fence, margin };
    else if (open && line.trimEnd() === open.margin + open.fence) {
      close(open);
      open = undefined;
    } else {
      lines.push(line);
      continue;
    }
    lines = [];
  }
  if (open && lines.join("").trim() !== "") close(open);
  return blocks;
}
