import type { Verdict } from "@proctor/core";
import { CircleCheck, CircleDashed, CircleMinus, CircleX } from "lucide-react";
import type { ReactNode } from "react";

const LOOKS = {
  caught: { Icon: CircleCheck, name: "Caught", color: "text-caught" },
  missed: { Icon: CircleX, name: "Missed", color: "text-missed" },
  skipped: { Icon: CircleMinus, name: "Skipped", color: "text-muted" },
  unexamined: { Icon: CircleDashed, name: "Not examined", color: "text-muted" },
};

interface Props {
  verdict: Verdict;
  /** In place of the verdict's name. */
  children?: ReactNode;
}

/** A verdict is never told by colour alone: it has a shape and a word too. */
export function VerdictLabel({ verdict, children }: Props): ReactNode {
  const { Icon, name, color } = LOOKS[verdict];
  return (
    <span className={`inline-flex items-center gap-1 font-medium whitespace-nowrap ${color}`}>
      <Icon className="size-3.5" />
      {children ?? name}
    </span>
  );
}
