import type { FaultView, FileView } from "@proctor/platform";
import { UnfoldVertical } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { Pager } from "../controls/pager.tsx";
import { ViewLink } from "../controls/view-link.tsx";
import type { Filters } from "../results/results-view.ts";
import { countOf } from "../wording/quantities.ts";
import { splitLines } from "./fault-edit.ts";
import { FaultGroup } from "./fault-group.tsx";
import { foldAlike } from "./fold-alike.ts";
import { highlight } from "./highlight.ts";
import { SourceLine } from "./source-line.tsx";
import { type LineRange, sourcePages } from "./source-pages.ts";

interface Props {
  file: FileView & { source: string };
  /** Those to show. */
  faults: FaultView[];
  wholeFile: boolean;
  page: number;
  href: (changes: Partial<Filters>) => string;
}

/** One page of a file's highlighted source, with each fault under its line. */
export async function AnnotatedSource(props: Props): Promise<ReactNode> {
  const { file, wholeFile, href } = props;
  const lines = splitLines(file.source);
  const lineCount = lines.length - (lines.length > 1 && lines.at(-1) === "" ? 1 : 0);
  const faults = props.faults.map((fault) => ({ ...fault, line: fault.location.start.line }));
  const wholePages = sourcePages(faults, { lineCount, wholeFile: true });
  const pages = wholeFile ? wholePages : sourcePages(faults, { lineCount, wholeFile });
  const page = Math.min(props.page, pages.length);
  const shown = pages[page - 1];
  if (!shown) return null;

  const lastLine = shown.ranges.at(-1)?.to ?? 0;
  const tokens = await highlight(lines, { ...file, upTo: lastLine });
  const tests = new Map(file.tests?.map((test) => [test.id, test]));
  const lineBeforePage = pages[page - 2]?.ranges.at(-1)?.to ?? 0;
  const groups = foldAlike([...shown.faultsByLine.values()].flat());
  const groupsByLine = Map.groupBy(groups, ({ lead }) => lead.line);

  function fold({ from, to }: LineRange): ReactNode {
    if (from > to) return null;
    const index = wholePages.findIndex(({ ranges }) => ranges.some((range) => range.to >= from));
    return (
      <ViewLink
        scroll
        href={`${href({ lines: "all", page: index + 1 })}#L${from}`}
        className="flex items-center gap-3 bg-sunken py-1 pl-5.5 text-xs text-muted -outline-offset-2 hover:bg-accent-soft hover:text-accent sm:gap-4 sm:pl-7.5"
      >
        <UnfoldVertical className="size-3.5" /> Show {countOf(to - from + 1, "more line")}
      </ViewLink>
    );
  }

  function annotatedLine(line: number): ReactNode {
    const here = shown?.faultsByLine.get(line) ?? [];
    const led = groupsByLine.get(line) ?? [];
    return (
      <Fragment key={line}>
        <SourceLine number={line} tokens={tokens[line - 1] ?? []} faults={here} />
        {led.length > 0 && (
          <div className="mx-2 my-1.5 divide-y overflow-hidden rounded-lg border border-line-strong shadow-xs sm:mr-4 sm:ml-15">
            {led.map((group) => (
              <FaultGroup key={group.lead.id} {...group} lines={lines} tests={tests} />
            ))}
          </div>
        )}
      </Fragment>
    );
  }

  return (
    <>
      {shown.ranges.map(({ from, to }, index) => (
        <Fragment key={from}>
          {fold({ from: (shown.ranges[index - 1]?.to ?? lineBeforePage) + 1, to: from - 1 })}
          <div className="py-1.5">
            {Array.from({ length: to - from + 1 }, (_, offset) => annotatedLine(from + offset))}
          </div>
        </Fragment>
      ))}
      {page === pages.length && fold({ from: lastLine + 1, to: lineCount })}
      <Pager
        label="Pages of this file"
        page={page}
        pages={pages.length}
        hrefOf={(to) => href({ page: to })}
      />
    </>
  );
}
