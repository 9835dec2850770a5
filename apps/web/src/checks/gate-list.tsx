import {
  CHECK_VERDICT_TITLES,
  type CheckVerdict,
  GATE_TITLES,
  type GateResult,
} from "@proctor/core";
import type { ReactNode } from "react";
import { ResultLabel } from "../repairs/result-label.tsx";
import { Sentence } from "../wording/sentence.tsx";

export function VerdictOfCheck({ verdict }: { verdict: CheckVerdict }): ReactNode {
  return (
    <ResultLabel result={verdict === "incomplete" ? null : verdict}>
      {CHECK_VERDICT_TITLES[verdict]}
    </ResultLabel>
  );
}

export function GateList({ gates }: { gates: GateResult[] }): ReactNode {
  return (
    <ul aria-label="Gates" className="divide-y border-t">
      {gates.map(({ name, verdict, summary, missing }) => (
        <li
          key={name}
          className="grid grid-cols-[6rem_1fr] gap-x-3 px-4 py-2 sm:grid-cols-[6rem_6.5rem_1fr]"
        >
          <span className="font-medium">{GATE_TITLES[name]}</span>{" "}
          <span>
            <VerdictOfCheck verdict={verdict} />
          </span>{" "}
          <div className="min-w-0 wrap-anywhere max-sm:col-span-2">
            <p className="text-muted first-letter:uppercase">{summary}</p>
            {missing.map((text, index) => (
              <p key={index}>
                <Sentence text={text} />
              </p>
            ))}
          </div>
        </li>
      ))}
    </ul>
  );
}
