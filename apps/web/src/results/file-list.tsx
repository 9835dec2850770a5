import type { FileSummary } from "@proctor/platform";
import { Search } from "lucide-react";
import Form from "next/form";
import type { ReactNode } from "react";
import { pageOf } from "../controls/page-of.ts";
import { Pager } from "../controls/pager.tsx";
import { ViewLink } from "../controls/view-link.tsx";
import { FilePath } from "../wording/file-path.tsx";
import { countOf, formatCount } from "../wording/quantities.ts";
import type { ResultsView } from "./results-view.ts";
import { scoreText } from "./score-text.ts";
import { TallyBar } from "./tally-bar.tsx";

const FILES_A_PAGE = 50;

interface Props {
  files: FileSummary[];
  selected: string | undefined;
  view: ResultsView;
}

export function FileList({ files, selected, view }: Props): ReactNode {
  const { items, page, pages } = pageOf(files, view.listPage, FILES_A_PAGE);
  return (
    <section
      aria-label="Files"
      className="card flex max-h-80 flex-col overflow-hidden lg:sticky lg:top-4 lg:max-h-[calc(100dvh-2rem)]"
    >
      <Form
        action={view.pathname}
        scroll={false}
        prefetch={false}
        role="search"
        className="relative border-b"
      >
        <Search className="pointer-events-none absolute top-3.5 left-3 text-muted" />
        <input
          type="search"
          name="search"
          defaultValue={view.search}
          aria-label="Find a file"
          placeholder="Find a file"
          autoComplete="off"
          className="h-11 w-full rounded-t-xl pr-3 pl-9 -outline-offset-2 placeholder:text-muted"
        />
        {view.show !== "missed" && <input type="hidden" name="show" value={view.show} />}
      </Form>
      <h2 className="px-3 pt-2.5 pb-1 text-xs text-muted">
        {countOf(files.length, "file")}, worst first
      </h2>
      <ul key={page} className="overflow-y-auto p-1.5 pt-0">
        {items.map((file) => (
          <li key={file.path}>
            <FileLink
              file={file}
              href={view.href({ file: file.path, page: 1 })}
              current={file.path === selected}
            />
          </li>
        ))}
      </ul>
      <Pager
        label="Pages of files"
        page={page}
        pages={pages}
        hrefOf={(listPage) => view.href({ listPage })}
      />
    </section>
  );
}

function FileLink(props: { file: FileSummary; href: string; current: boolean }): ReactNode {
  const { path, tally } = props.file;
  return (
    <ViewLink
      href={props.href}
      aria-current={props.current}
      title={path}
      className="block rounded-lg px-2 py-2 -outline-offset-2 hover:bg-sunken aria-[current=true]:bg-accent-soft"
    >
      <FilePath path={path} />
      <span className="mt-0.5 flex items-center gap-2 text-xs text-muted tabular-nums">
        <span className="w-9">{scoreText(tally)}</span>
        <TallyBar tally={tally} className="h-1 flex-1" />
        <span className="min-w-16 text-right">
          {tally.score === null ? "no score" : `${formatCount(tally.missed)} missed`}
        </span>
      </span>
    </ViewLink>
  );
}
