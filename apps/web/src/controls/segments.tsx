import type { ReactNode } from "react";
import { ViewLink } from "./view-link.tsx";

interface Props {
  label: string;
  segments: { name: string; href: string; current: boolean; count?: number }[];
}

/** A choice of one among a few views, held in the URL. */
export function Segments({ label, segments }: Props): ReactNode {
  return (
    <nav
      aria-label={label}
      className="flex flex-wrap rounded-lg bg-sunken p-0.5 text-xs font-medium"
    >
      {segments.map(({ name, href, current, count }) => (
        <ViewLink
          key={name}
          href={href}
          aria-current={current}
          className="rounded-md px-1.5 py-1 sm:px-2.5 whitespace-nowrap text-muted hover:text-ink aria-[current=true]:bg-surface aria-[current=true]:text-ink aria-[current=true]:ring aria-[current=true]:ring-line-strong"
        >
          {name}
          {count !== undefined && (
            <span className="font-normal text-muted tabular-nums">
              {" "}
              {count.toLocaleString("en")}
            </span>
          )}
        </ViewLink>
      ))}
    </nav>
  );
}
