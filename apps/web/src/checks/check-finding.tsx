import { GATE_TITLES } from "@proctor/core";
import type { JudgedFinding } from "@proctor/platform";
import type { ReactNode } from "react";
import { UnifiedDiff } from "../repairs/unified-diff.tsx";
import { Moment } from "../wording/moment.tsx";
import { Sentence } from "../wording/sentence.tsx";

interface Props {
  finding: JudgedFinding;
  /** Beside its place. */
  labels?: ReactNode;
  /** What the viewer can do about it. */
  children?: ReactNode;
}

export function CheckFinding({ finding, labels, children }: Props): ReactNode {
  const { file, line, test, gate, rule, message, before, after, advice, settlement } = finding;
  const marked = (sign: string, code: string | undefined): string[] =>
    code ? code.split(/\r?\n/).map((each) => `${sign} ${each}`) : [];
  const diff = [...marked("-", before), ...marked("+", after)].join("\n");
  return (
    <div className="space-y-2 px-4 py-3 wrap-anywhere">
      <div>
        <h3 className="font-medium">
          <Sentence text={message} />
        </h3>
        <p className="mt-0.5 flex flex-wrap items-center gap-x-3.5 gap-y-1 text-xs text-muted">
          <code>
            {file}:{line}
          </code>
          {test && <span>{test}</span>}
          <span>
            {GATE_TITLES[gate]}: {rule}
          </span>
          {labels}
        </p>
      </div>
      {diff && <UnifiedDiff diff={diff} />}
      {settlement ? (
        <p className="rounded-lg bg-sunken px-3 py-2 whitespace-pre-line">
          <span className="font-medium">
            {settlement.kind === "approved" ? "Approved" : "Accepted"} by {settlement.by}
          </span>
          {settlement.kind === "accepted" && (
            <>
              , <Moment at={settlement.at} />: {settlement.reason}
            </>
          )}
        </p>
      ) : (
        <p>
          <Sentence text={advice} />
        </p>
      )}
      {children}
    </div>
  );
}
