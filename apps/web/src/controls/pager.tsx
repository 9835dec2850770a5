import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { ViewLink } from "./view-link.tsx";

interface Props {
  label: string;
  page: number;
  pages: number;
  hrefOf: (page: number) => string;
}

export function Pager({ label, page, pages, hrefOf }: Props): ReactNode {
  if (pages <= 1) return null;
  return (
    <nav aria-label={label} className="grid grid-cols-[1fr_auto_1fr] items-center border-t p-1.5">
      {page > 1 && (
        <ViewLink href={hrefOf(page - 1)} className="button button-quiet justify-self-start">
          <ChevronLeft /> Previous
        </ViewLink>
      )}
      <span className="col-start-2 text-xs text-muted tabular-nums">
        Page {page} of {pages}
      </span>
      {page < pages && (
        <ViewLink href={hrefOf(page + 1)} className="button button-quiet justify-self-end">
          Next <ChevronRight />
        </ViewLink>
      )}
    </nav>
  );
}
