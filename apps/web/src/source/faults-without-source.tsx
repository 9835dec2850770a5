import type { FaultView } from "@proctor/platform";
import type { ReactNode } from "react";
import { pageOf } from "../controls/page-of.ts";
import { Pager } from "../controls/pager.tsx";
import type { Filters } from "../results/results-view.ts";
import { VerdictLabel } from "../results/verdict-label.tsx";
import { faultOutcome } from "./fault-outcome.ts";

const FAULTS_A_PAGE = 100;

interface Props {
  faults: FaultView[];
  page: number;
  href: (changes: Partial<Filters>) => string;
}

export function FaultsWithoutSource({ faults, page: wanted, href }: Props): ReactNode {
  const { items, page, pages } = pageOf(faults, wanted, FAULTS_A_PAGE);
  return (
    <>
      <ul aria-label="Faults" className="divide-y text-[0.8125rem]">
        {items.map((fault) => (
          <li key={fault.id} className="flex flex-wrap items-center gap-x-4 gap-y-0.5 px-4 py-2">
            <VerdictLabel verdict={fault.verdict} />
            <span className="min-w-16 tabular-nums">Line {fault.location.start.line}</span>
            <span>{inWords(fault.operator)}</span>
            <span className="text-muted sm:ml-auto">{faultOutcome(fault)}</span>
          </li>
        ))}
      </ul>
      <Pager
        label="Pages of faults"
        page={page}
        pages={pages}
        hrefOf={(to) => href({ page: to })}
      />
    </>
  );
}

/** "BooleanLiteral" as "Boolean literal". */
function inWords(operator: string): string {
  return operator.replaceAll(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}
