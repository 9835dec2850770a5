import type { FaultView, TestView } from "@proctor/platform";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount } from "../wording/quantities.ts";
import { Sentence } from "../wording/sentence.tsx";
import { faultOutcome } from "./fault-outcome.ts";

const MAX_TESTS = 20;

interface Props {
  fault: FaultView;
  tests: ReadonlyMap<string, TestView>;
}

/** The tests that missed a fault, or those that caught it. */
export function FaultTests({ fault, tests }: Props): ReactNode {
  const ids = (fault.verdict === "missed" ? fault.coveredBy : fault.killedBy) ?? [];
  const named = ids.slice(0, MAX_TESTS).flatMap((id) => tests.get(id) ?? []);
  const more = Math.max(ids.length, fault.coveredByCount) - named.length;
  const outcome = <Sentence text={faultOutcome(fault)} />;
  if (named.length === 0) return <p className="py-1 wrap-anywhere">{outcome}</p>;
  return (
    <details className="group min-w-0 flex-1 basis-60 wrap-anywhere">
      <summary className="flex w-fit gap-1 rounded py-1 hover:text-ink">
        <ChevronRight className="mt-px -ml-0.5 size-3.5 group-open:rotate-90" />
        <span>{outcome}</span>
      </summary>
      <ul className="space-y-1 pb-1.5 pl-4">
        {named.map(({ id, file, name }) => (
          <li key={id}>
            <span className="mr-1 font-mono text-ink">{name}</span> {!name.includes(file) && file}
          </li>
        ))}
        {more > 0 && <li>and {formatCount(more)} more</li>}
      </ul>
    </details>
  );
}
