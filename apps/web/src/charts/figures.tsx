// Not for behaviour: the page then carries these as plain data, and not as a second copy of the markup.
"use client";

import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { FiguresTable } from "../controls/figures-table.tsx";

interface Props {
  /** The chart's. */
  title: string;
  headings: string[];
  rows: { name: string; href?: string; cells: string[] }[];
}

/** A chart's numbers as a table, folded beneath it. */
export function Figures({ title, headings, rows }: Props): ReactNode {
  return (
    <details className="group mt-auto border-t">
      <summary className="flex items-center gap-1 rounded-b-xl px-4 py-2 text-xs text-muted -outline-offset-2 hover:text-ink">
        <ChevronRight className="-ml-0.5 size-3.5 group-open:rotate-90" /> Figures
      </summary>
      <div className="max-h-72 overflow-auto">
        <FiguresTable label={title} headings={headings}>
          {rows.map(({ name, href, cells }) => (
            <tr key={name}>
              <th scope="row">
                {href ? (
                  <a href={href} className="link">
                    {name}
                  </a>
                ) : (
                  name
                )}
              </th>
              {cells.map((cell, index) => (
                <td key={index}>{cell}</td>
              ))}
            </tr>
          ))}
        </FiguresTable>
      </div>
    </details>
  );
}
