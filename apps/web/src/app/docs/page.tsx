import type { Metadata } from "next";
import type { ReactNode } from "react";
import { z } from "zod";
import { textFilter } from "../../controls/url-view.ts";
import { ManualArticle } from "../../manual/manual-article.tsx";
import { ManualFrame } from "../../manual/manual-frame.tsx";
import { loadManual } from "../../manual/read-manual.ts";
import { searchManual } from "../../manual/search-manual.ts";
import { SearchResults } from "../../manual/search-results.tsx";
import { publicMetadata } from "../../shell/public-page.tsx";

const query = z.object({ search: textFilter });

export function generateMetadata(): Metadata {
  return publicMetadata("Manual", "How to run Proctor, and how it reaches its verdicts.");
}

export default async function ManualHome(props: {
  searchParams: Promise<unknown>;
}): Promise<ReactNode> {
  const { search } = query.parse(await props.searchParams);
  const manual = await loadManual();
  const page = search ? undefined : manual.pages[0];
  return (
    <ManualFrame manual={manual} current={page} search={search}>
      {page ? (
        <ManualArticle manual={manual} page={page} />
      ) : (
        <SearchResults search={search} matches={searchManual(manual, search)} />
      )}
    </ManualFrame>
  );
}
