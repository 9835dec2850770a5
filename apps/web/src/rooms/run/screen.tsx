import type { Highlight, RoomScreen } from "@proctor/core";
import type { ReactNode } from "react";

/** Red and green mean missed and caught, so a terminal's colours all take the accent and are named on hover. */
const LOOKS = new Map([
  ["inverse", "bg-ink text-surface"],
  ["bold", "font-bold"],
  ["italic", "italic"],
  ["underline", "underline"],
  ["dim", "text-muted"],
]);

export function Screen({
  screen,
  step,
  imageHref,
}: {
  screen: RoomScreen;
  step: number;
  imageHref: string | undefined;
}): ReactNode {
  const { app, path, text, highlights = [] } = screen;
  return (
    <figure className="overflow-hidden rounded-lg border">
      <figcaption className="border-b bg-sunken px-3 py-1 font-mono text-xs text-muted">
        {app} {path}
      </figcaption>
      {imageHref ? (
        <a href={imageHref} className="block">
          <img
            src={imageHref}
            alt={`Screenshot of ${app} after step ${step}`}
            loading="lazy"
            className="aspect-video w-full object-cover object-top"
          />
        </a>
      ) : (
        <pre tabIndex={0} className="max-h-128 overflow-auto px-3 py-2 text-code">
          {text.split("\n").map((line, row) => (
            <span key={row} className="block min-h-5">
              {highlighted(
                line,
                highlights.filter((each) => each.row === row),
              )}
            </span>
          ))}
        </pre>
      )}
    </figure>
  );
}

function highlighted(line: string, highlights: Highlight[]): ReactNode[] {
  const parts: ReactNode[] = [];
  let at = 0;
  for (const { from, to, styles } of highlights.toSorted((a, b) => a.from - b.from)) {
    if (from < at) continue;
    parts.push(
      line.slice(at, from),
      <span key={parts.length} title={styles.join(", ")} className={looksOf(styles)}>
        {line.slice(from, to)}
      </span>,
    );
    at = to;
  }
  return [...parts, line.slice(at)];
}

function looksOf(styles: string[]): string {
  const shown = styles.includes("inverse") ? ["inverse"] : styles;
  return shown
    .map(
      (style) => LOOKS.get(style) ?? (style.startsWith("on ") ? "bg-accent-soft" : "text-accent"),
    )
    .join(" ");
}
