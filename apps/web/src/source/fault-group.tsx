import type { FaultView, TestView } from "@proctor/platform";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { countOf } from "../wording/quantities.ts";
import { FaultCard } from "./fault-card.tsx";
import type { Folded } from "./fold-alike.ts";

interface Props extends Folded<FaultView> {
  lines: readonly string[];
  tests: ReadonlyMap<string, TestView>;
}

/** A fault, with those that ask the same question folded beneath it. */
export function FaultGroup({ lead, alike, lines, tests }: Props): ReactNode {
  const faultLines = [lead, ...alike].map(({ location }) => location.start.line);
  const [first, last] = [Math.min(...faultLines), Math.max(...faultLines)];
  return (
    <>
      <FaultCard fault={lead} lines={lines} tests={tests} />
      {alike.length > 0 && (
        <details className="group/alike">
          <summary className="flex gap-1 bg-sunken px-3 py-1.5 text-xs text-muted -outline-offset-2 hover:text-ink">
            <ChevronRight className="mt-px -ml-0.5 size-3.5 group-open/alike:rotate-90" />
            {countOf(alike.length, "related fault")} missed{" "}
            {first === last ? "on this line" : `on lines ${first} to ${last}`}
          </summary>
          <div className="divide-y border-t">
            {alike.map((fault) => (
              <FaultCard key={fault.id} fault={fault} lines={lines} tests={tests} />
            ))}
          </div>
        </details>
      )}
    </>
  );
}
