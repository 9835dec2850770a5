// Not for behaviour: the page then carries these as plain data, and not as a second copy of the markup.
"use client";

import type { ReactNode } from "react";

export interface Column {
  /** Under the axis, where there is room. */
  name: string;
  /** On hovering, a line each. */
  details: string[];
  href?: string;
}

/** A shortcut for the mouse. The table of figures has the same text and links. */
export function Columns({ columns }: { columns: Column[] }): ReactNode {
  return (
    <div aria-hidden className="absolute flex size-full">
      {columns.map(({ details, href }, index) => (
        <a
          key={index}
          href={href}
          tabIndex={-1}
          data-details={details.join("\n")}
          className={index < columns.length / 2 ? "chart-column" : "chart-column chart-late"}
        />
      ))}
    </div>
  );
}
