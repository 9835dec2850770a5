import type { Highlight } from "@proctor/core";
import type { IBufferCell, Terminal } from "@xterm/headless";

const COLOURS = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
const MOST_HIGHLIGHTS = 1000;

/** What a person would see, with what stands out, such as a menu's chosen line. */
export function readScreen({ buffer, rows, cols }: Terminal): {
  text: string;
  highlights: Highlight[];
} {
  const cells = Array.from({ length: rows }, (_, row) => {
    const line = buffer.active.getLine(buffer.active.baseY + row);
    const all = Array.from({ length: cols }, (_, column) => line?.getCell(column) ?? []).flat();
    // A wide character's second half has no width.
    return all.filter((cell) => cell.getWidth() > 0);
  });
  // Curses paints the whole screen white on black, which makes nothing stand out.
  const backgrounds = [...Map.groupBy(cells.flat(), backgroundOf)];
  const usual = ["white", backgrounds.sort((a, b) => b[1].length - a[1].length)[0]?.[0]];
  const lines: string[] = [];
  const highlights: Highlight[] = [];
  for (const [row, line] of cells.entries()) {
    let text = "";
    let open: Highlight | undefined;
    for (const cell of line) {
      const [from, styles] = [text.length, stylesOf(cell).filter((it) => !usual.includes(it))];
      text += (!cell.isInvisible() && cell.getChars()) || " ";
      if (open?.styles.join() === styles.join()) open.to = text.length;
      else {
        open = styles.length > 0 ? { row, from, to: text.length, styles } : undefined;
        if (open) highlights.push(open);
      }
    }
    lines.push(text.trimEnd());
  }
  const shown = highlights
    .map((it) => ({ ...it, to: Math.min(it.to, lines[it.row]?.length ?? 0) }))
    .filter(({ from, to }) => from < to);
  return { text: lines.join("\n").trimEnd(), highlights: shown.slice(0, MOST_HIGHLIGHTS) };
}

function stylesOf(cell: IBufferCell): string[] {
  return [
    cell.isInverse() ? "inverse" : [],
    cell.isBold() ? "bold" : [],
    cell.isDim() ? "dim" : [],
    cell.isUnderline() ? "underline" : [],
    cell.isFgDefault() ? [] : colourName(cell.getFgColor(), cell.isFgRGB()),
    backgroundOf(cell) || [],
  ].flat();
}

function backgroundOf(cell: IBufferCell): string {
  return cell.isBgDefault() ? "" : `on ${colourName(cell.getBgColor(), cell.isBgRGB())}`;
}

/** The nearest of the eight. */
function colourName(colour: number, isRgb: boolean): string {
  const named = (channels: number[], half: number): number =>
    channels.reduce((sum, level, at) => sum + (level >= half ? 2 ** at : 0), 0);
  const cube = colour - 16;
  let index = colour % 8;
  if (isRgb) index = named([colour >> 16, (colour >> 8) & 255, colour & 255], 128);
  else if (colour >= 232) index = colour >= 244 ? 7 : 0;
  else if (cube >= 0) index = named([Math.floor(cube / 36), Math.floor(cube / 6) % 6, cube % 6], 2);
  return COLOURS[index] ?? "white";
}
