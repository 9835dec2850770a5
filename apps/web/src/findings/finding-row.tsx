import type { FindingSummary, ListedFinding } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { Moment } from "../wording/moment.tsx";
import { Sentence } from "../wording/sentence.tsx";
import { SeverityLabel, StateLabel } from "./finding-labels.tsx";
import { dismissalName } from "./finding-names.ts";

interface Props {
  finding: FindingSummary & Partial<ListedFinding>;
  href: string;
}

/** What a `.finding-row` holds. */
export function FindingRow({ finding, href }: Props): ReactNode {
  const { id, path, description, severity, dismissal, since } = finding;
  const state = dismissal ? "dismissed" : finding.state;
  return (
    <div className="finding-row-body">
      <div className="min-w-0 wrap-anywhere">
        <Link href={href} prefetch={false} className="scroll-mt-16 hover:underline">
          <Sentence text={description} />
        </Link>
        <p className="mt-0.5 flex flex-wrap gap-x-3.5 text-xs text-muted">
          <span>{path}</span>
          <code>{id}</code>
          {since && (
            <span>
              {finding.state === "gone" ? "Gone since" : "Since"}{" "}
              {finding.kind !== "fault" && `${finding.kind} `}run {since.number},{" "}
              <Moment at={since.at} />
            </span>
          )}
        </p>
        {dismissal && (
          <p className="mt-0.5 text-xs text-muted">
            <span className="font-medium text-ink">{dismissalName(dismissal.kind)}</span>, said{" "}
            {dismissal.by}: {dismissal.reason}
          </p>
        )}
      </div>
      <div className="flex items-center justify-between gap-3 max-sm:justify-start">
        <SeverityLabel severity={severity} />
        {state && <StateLabel state={state} />}
      </div>
    </div>
  );
}

/** For a viewer who cannot select them, or where there is nothing to select them for. */
export function FindingRows({ rows }: { rows: { id: string; content: ReactNode }[] }): ReactNode {
  return (
    <ul aria-label="Findings" className="divide-y">
      {rows.map(({ id, content }) => (
        <li key={id} className="finding-row">
          {content}
        </li>
      ))}
    </ul>
  );
}
