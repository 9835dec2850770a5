import type { RoomFindingLine } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { Panel } from "../controls/panel.tsx";
import { SeverityLabel, StateLabel } from "../findings/finding-labels.tsx";
import { findingHref, findingsView } from "../findings/findings-view.ts";
import { IssueLine } from "./issue-line.tsx";
import { PROBLEM_KIND_NAMES } from "./room-names.ts";

const MOST_SHOWN = 50;

export function FindingLines(props: {
  title: string;
  repositoryId: string;
  findings: RoomFindingLine[];
}): ReactNode {
  const { repositoryId, findings } = props;
  const all = (
    <Link
      href={findingsView(repositoryId, {}).href({ kind: "room" })}
      prefetch={false}
      className="link"
    >
      {findings.length > MOST_SHOWN
        ? `${findings.length - MOST_SHOWN} more among all findings`
        : "All findings"}
    </Link>
  );
  return (
    <Panel title={props.title} aside={all}>
      <ul className="divide-y border-t">
        {findings
          .slice(0, MOST_SHOWN)
          .map(({ id, title, severity, kind, isOpen, awaits, issue }) => (
            <li
              key={id}
              className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 px-4 py-2.5"
            >
              <div className="min-w-0 flex-1 basis-64 wrap-anywhere">
                <Link
                  href={findingHref(repositoryId, id)}
                  prefetch={false}
                  className="font-medium hover:underline"
                >
                  {title}
                </Link>
                <p className="flex flex-wrap items-center gap-x-3.5 text-xs text-muted">
                  <SeverityLabel severity={severity} />
                  <span>{PROBLEM_KIND_NAMES[kind]}</span>
                  {isOpen ? <span>{awaits}</span> : <StateLabel state="gone" />}
                </p>
              </div>
              <IssueLine repositoryId={repositoryId} findingId={id} issue={issue} />
            </li>
          ))}
      </ul>
    </Panel>
  );
}
