/** A Markdown table, padded so that it also reads well in a terminal. */
export function table(heading: string[], rows: string[][]): string {
  const cells = [heading, ...rows].map((row) => row.map((cell) => cell.replaceAll("|", "\\|")));
  const widths = heading.map((_, column) =>
    Math.max(3, ...cells.map((row) => row[column]?.length ?? 0)),
  );
  // One long cell should not push every other row past the screen's edge.
  const padded = widths.map((width) => (width > 60 ? 3 : width));
  const rule = padded.map((width) => "-".repeat(width));
  return cells
    .toSpliced(1, 0, rule)
    .map((row) => padded.map((width, column) => (row[column] ?? "").padEnd(width)))
    .map((row) => `| ${row.join(" | ")} |`)
    .join("\n");
}

export function seconds(value: number | undefined): string {
  return value === undefined ? "–" : `${value.toFixed(1)} s`;
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6)} MB`;
}

export function times(ratio: number): string {
  return `${ratio.toFixed(2)}×`;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}
