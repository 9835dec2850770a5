import type { Trends } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { Panel } from "../controls/panel.tsx";
import { SeverityLabel } from "../findings/finding-labels.tsx";
import { KIND_NAMES, SEVERITIES } from "../findings/finding-names.ts";
import type { FindingsView } from "../findings/findings-view.ts";
import { formatCount } from "../wording/quantities.ts";
import { totalOf } from "./open-chart.tsx";

export function OpenByKind(props: { open: Trends["open"]; findings: FindingsView }): ReactNode {
  const { open, findings } = props;
  return (
    <Panel title="Open findings by kind and severity">
      {open.length === 0 && <p className="px-4 pb-4 text-muted">None is open.</p>}
      {open.map((counts) => (
        <div key={counts.kind} className="border-t px-2 py-3">
          <h3 className="px-2 pb-1 text-xs font-medium text-muted">{KIND_NAMES[counts.kind]}</h3>
          {SEVERITIES.map((severity) => (
            <Link
              key={severity}
              href={findings.href({ severity, kind: counts.kind })}
              prefetch={false}
              className="grid grid-cols-[5rem_1fr_3.5rem] items-center gap-3 rounded-lg px-2 py-2 hover:bg-sunken"
            >
              <SeverityLabel severity={severity} />
              <span className="h-2 overflow-hidden rounded-full bg-sunken">
                <span
                  className="block h-full rounded-full"
                  style={{
                    width: `${(100 * counts[severity]) / totalOf(counts)}%`,
                    background: `var(--color-${severity})`,
                  }}
                />
              </span>
              <span className="text-right font-medium tabular-nums">
                {formatCount(counts[severity])}
              </span>
            </Link>
          ))}
        </div>
      ))}
    </Panel>
  );
}
