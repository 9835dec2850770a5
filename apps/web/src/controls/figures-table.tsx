import type { ReactNode } from "react";

interface Props {
  label: string;
  headings: string[];
  /** The rows, each led by its own heading. */
  children: ReactNode;
}

export function FiguresTable({ label, headings, children }: Props): ReactNode {
  return (
    <table aria-label={label} className="figures">
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}
