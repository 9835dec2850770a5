import Link from "next/link";
import type { ReactNode } from "react";

export interface Stat {
  name: string;
  value: string;
  note?: ReactNode;
  href?: string;
}

/** A few figures side by side. Each reads as its name and then its value. */
export function StatRow({ label, stats }: { label: string; stats: Stat[] }): ReactNode {
  return (
    <ul aria-label={label} className="card flex flex-wrap gap-px overflow-hidden bg-line">
      {stats.map(({ name, value, note, href }) => {
        const figure = (
          <>
            <span className="block text-xs font-medium text-muted">{name}</span>{" "}
            <span className="block text-2xl font-semibold tracking-tight tabular-nums">
              {value}
            </span>
          </>
        );
        return (
          <li
            key={name}
            className="relative flex-1 basis-36 bg-surface px-4 py-3 has-[a:hover]:bg-sunken"
          >
            {href ? (
              <Link href={href} prefetch={false} className="block after:absolute after:inset-0">
                {figure}
              </Link>
            ) : (
              figure
            )}{" "}
            {note && <p className="text-xs text-muted">{note}</p>}
          </li>
        );
      })}
    </ul>
  );
}
