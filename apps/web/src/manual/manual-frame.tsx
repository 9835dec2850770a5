import { ChevronRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { SearchBox } from "../controls/search-box.tsx";
import { PublicPage } from "../shell/public-page.tsx";
import type { Manual, ManualPage } from "./read-manual.ts";

interface Props {
  manual: Manual;
  current?: ManualPage;
  search?: string;
  children: ReactNode;
}

export function ManualFrame({ manual, current, search = "", children }: Props): ReactNode {
  const contents = (
    <nav aria-label="Contents" className="flex flex-col text-[0.8125rem]">
      {manual.pages.map((page) => (
        <Link
          key={page.href}
          href={page.href}
          prefetch={false}
          aria-current={page === current && "page"}
          className="rounded-md px-2.5 py-1 text-muted -outline-offset-2 hover:text-ink aria-[current=page]:bg-accent-soft aria-[current=page]:font-medium aria-[current=page]:text-accent max-lg:py-2"
        >
          {page.title}
        </Link>
      ))}
    </nav>
  );
  return (
    <PublicPage>
      <div className="grid grid-cols-1 items-start gap-x-10 gap-y-5 lg:grid-cols-[14.5rem_minmax(0,1fr)]">
        <div className="flex flex-col gap-2.5">
          <a href="#page" className="button not-focus:sr-only focus:absolute focus:z-20">
            Skip the contents
          </a>
          <div className="flex">
            <SearchBox
              label="Search the manual"
              placeholder="Search the manual"
              search={search}
              href="/docs"
            />
          </div>
          <details key={current?.href} className="group card lg:hidden">
            <summary className="flex items-center gap-1.5 rounded-xl px-2.5 py-2 font-medium">
              <ChevronRight className="text-muted group-open:rotate-90" /> Contents
            </summary>
            <div className="border-t p-1.5">{contents}</div>
          </details>
          <div className="max-lg:hidden">{contents}</div>
        </div>
        <div id="page">{children}</div>
      </div>
    </PublicPage>
  );
}
