import type { Trends } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { Panel } from "../controls/panel.tsx";
import type { FindingsView } from "../findings/findings-view.ts";
import { scoreText } from "../results/score-text.ts";
import { TallyBar } from "../results/tally-bar.tsx";
import { FilePath } from "../wording/file-path.tsx";
import { formatCount } from "../wording/quantities.ts";

interface Props {
  files: Trends["weakestFiles"];
  findings: FindingsView;
}

export function WeakestFiles({ files, findings }: Props): ReactNode {
  return (
    <Panel title="Weakest files" aside="Those with the most open findings">
      {files.length === 0 && <p className="px-4 pb-4 text-muted">No file has an open finding.</p>}
      <ul className="border-t p-2 empty:hidden">
        {files.map(({ path, open, tally }) => (
          <li key={path}>
            <Link
              href={findings.href({ file: path })}
              prefetch={false}
              title={path}
              className="grid items-center gap-x-4 rounded-lg px-2 py-1.5 hover:bg-sunken sm:grid-cols-[minmax(0,1fr)_15rem] max-sm:grid-cols-1"
            >
              <FilePath path={path} />
              <span className="flex items-center gap-2 text-xs text-muted tabular-nums">
                {tally && <span className="w-9">{scoreText(tally)}</span>}
                {tally && <TallyBar tally={tally} className="h-1.5 flex-1" />}
                <span className="ml-auto min-w-16 text-right">{formatCount(open)} open</span>
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
