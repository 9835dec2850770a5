import type { Tally } from "@proctor/core";
import type { FileChange } from "@proctor/platform";
import type { ReactNode } from "react";
import { FiguresTable } from "../controls/figures-table.tsx";
import { pageOf } from "../controls/page-of.ts";
import { Pager } from "../controls/pager.tsx";
import { Panel } from "../controls/panel.tsx";
import { scoreText } from "../results/score-text.ts";
import { formatSigned } from "../wording/quantities.ts";
import type { CompareView } from "./compare-view.ts";

const TITLE = "Files whose verdicts changed";
const FILES_A_PAGE = 15;

export function ChangedFiles({
  files,
  view,
}: {
  files: FileChange[];
  view: CompareView;
}): ReactNode {
  const { items, page, pages } = pageOf(files, view.filePage, FILES_A_PAGE);
  return (
    <Panel title={TITLE} aside="Among those that both runs examined in full">
      {files.length === 0 ? (
        <p className="px-4 pb-4 text-muted">None.</p>
      ) : (
        <FiguresTable label={TITLE} headings={["File", "Base", "Head", "Missed"]}>
          {items.map(({ path, base, head }) => (
            <tr key={path}>
              <th scope="row" className="w-3/5 wrap-anywhere">
                {path}
              </th>
              <td>{scoreOf(base)}</td>
              <td>{scoreOf(head)}</td>
              <td>{formatSigned((head?.missed ?? 0) - (base?.missed ?? 0))}</td>
            </tr>
          ))}
        </FiguresTable>
      )}
      <Pager
        label="Pages of files"
        page={page}
        pages={pages}
        hrefOf={(filePage) => view.href({ filePage })}
      />
    </Panel>
  );
}

function scoreOf(tally: Tally | null): string {
  return tally ? scoreText(tally) : "No file";
}
