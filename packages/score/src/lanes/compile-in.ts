import type { Fault, Span, SwitchSite } from "../faults/fault.ts";

/** Outermost first, for pieces that have the same span. */
const KINDS = ["loop", "statement", "body", "expression"] as const;

interface Piece extends Span {
  kind: (typeof KINDS)[number];
  faults: { site: number; fault: Fault }[];
}

/**
 * A JS file's text with all its faults compiled in, each behind `__proctorFault(site)`, and a step
 * counted in each loop. With one switch on, it behaves as the file with that edit does.
 */
export function compileIn(
  text: string,
  sites: ReadonlyMap<Fault, number>,
  faults: readonly Fault[],
  loops: readonly Span[],
): string {
  const pieces = new Map<string, Piece>();
  const pieceAt = ({ start, end }: Span, kind: Piece["kind"]): Piece => {
    const key = `${start} ${end} ${kind}`;
    const piece = pieces.get(key) ?? { start, end, kind, faults: [] };
    pieces.set(key, piece);
    return piece;
  };
  for (const loop of loops) pieceAt(loop, "loop");
  for (const fault of faults) {
    const site = sites.get(fault);
    if (site !== undefined && hasSwitch(fault.site))
      pieceAt(fault.site, fault.site.kind).faults.push({ site, fault });
  }
  const ordered = [...pieces.values()].sort(
    (a, b) => a.start - b.start || b.end - a.end || KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind),
  );

  let next = 0;
  const render = ({ start, end }: Span): string => {
    let output = "";
    let position = start;
    for (let piece = ordered[next]; piece && piece.start < end; piece = ordered[next]) {
      next += 1;
      output += text.slice(position, piece.start) + wrap(piece, render(piece), text);
      position = piece.end;
    }
    return output + text.slice(position, end);
  };
  return render({ start: 0, end: text.length });
}

function hasSwitch(site: Fault["site"]): site is SwitchSite & { kind: Piece["kind"] } {
  return site.kind !== "python" && site.kind !== "none";
}

function wrap({ kind, start, end, faults }: Piece, inner: string, text: string): string {
  const branches = (write: (on: string, edited: string) => string): string =>
    faults
      .map(({ site, fault }) => {
        const edited =
          text.slice(start, fault.start) + fault.replacement + text.slice(fault.end, end);
        return write(`__proctorFault(${site})`, edited);
      })
      .join("");
  switch (kind) {
    case "loop":
      return `{__proctorLoop();${inner}}`;
    case "statement":
      return `{${branches((on, edited) => `if(${on}){${edited}}else `)}{${inner}}}`;
    case "body":
      return `{${branches((on) => `if(${on})return;`)}${inner.slice(1)}`;
    case "expression":
      // A call, since a bare parenthesis would join the line before in code without semicolons.
      return ` __proctorValue(${branches((on, edited) => `${on}?(${edited}):`)}(${inner}))`;
  }
}
