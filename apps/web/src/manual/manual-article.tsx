import Link from "next/link";
import type { ReactNode } from "react";
import type { Manual, ManualPage } from "./read-manual.ts";
import { renderPage } from "./render-page.ts";

interface Props {
  manual: Manual;
  page: ManualPage;
}

export async function ManualArticle({ manual, page }: Props): Promise<ReactNode> {
  const html = await renderPage(manual, page);
  const place = manual.pages.indexOf(page);
  const headings = page.sections.filter(({ depth }) => depth === 2);
  return (
    <div className="grid grid-cols-1 items-start gap-x-10 xl:grid-cols-[minmax(0,1fr)_11rem]">
      <div className="max-w-3xl">
        <article className="manual" dangerouslySetInnerHTML={{ __html: html }} />
        <nav aria-label="Neighbouring pages" className="mt-10 grid grid-cols-2 gap-3">
          <Neighbour label="Previous" page={manual.pages[place - 1]} className="col-start-1" />
          <Neighbour
            label="Next"
            page={manual.pages[place + 1]}
            className="col-start-2 text-right"
          />
        </nav>
      </div>
      {headings.length > 1 && (
        <nav
          aria-label="On this page"
          className="sticky top-5 flex flex-col text-[0.8125rem] max-xl:hidden"
        >
          <p className="py-1 font-medium">On this page</p>
          {headings.map(({ anchor, heading }) => (
            <a key={anchor} href={`#${anchor}`} className="rounded py-1 text-muted hover:text-ink">
              {heading}
            </a>
          ))}
        </nav>
      )}
    </div>
  );
}

function Neighbour(props: {
  label: string;
  page: ManualPage | undefined;
  className: string;
}): ReactNode {
  const { label, page, className } = props;
  if (!page) return null;
  return (
    <Link
      href={page.href}
      prefetch={false}
      className={`card px-3.5 py-2.5 font-medium hover:bg-sunken ${className}`}
    >
      <span className="block text-xs font-normal text-muted">{label}</span> {page.title}
    </Link>
  );
}
