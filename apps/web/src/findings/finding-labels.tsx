import type { FindingSeverity, FindingState } from "@proctor/platform";
import type { ReactNode } from "react";
import { SEVERITY_NAMES, STATE_NAMES } from "./finding-names.ts";

const STATE_LOOKS = {
  new: "border-transparent bg-accent-soft text-accent",
  back: "border-trouble-line bg-trouble-soft text-trouble",
  still: "text-muted",
  gone: "border-transparent bg-sunken text-ink",
  dismissed: "border-dashed border-line-strong text-muted",
};

export function StateLabel({ state }: { state: FindingState | "dismissed" }): ReactNode {
  return <span className={`tag ${STATE_LOOKS[state]}`}>{STATE_NAMES[state]}</span>;
}

export function SeverityLabel({ severity }: { severity: FindingSeverity }): ReactNode {
  return (
    <span className="inline-flex items-center gap-1.5 text-xs leading-5 whitespace-nowrap">
      <span className="size-2.5 rounded-xs" style={{ background: `var(--color-${severity})` }} />
      {SEVERITY_NAMES[severity]}
    </span>
  );
}
