import type { FaultView } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { StateLabel } from "./finding-labels.tsx";
import { findingHref } from "./findings-view.ts";

/** A fault's state in one run, leading to its finding. */
export function FindingLink(props: { finding: NonNullable<FaultView["finding"]> }): ReactNode {
  const { repositoryId, id, state, dismissed } = props.finding;
  return (
    <Link
      href={findingHref(repositoryId, id)}
      prefetch={false}
      className="flex items-center gap-1.5 rounded text-xs leading-5"
    >
      <StateLabel state={dismissed ? "dismissed" : state} /> <span className="link">Finding</span>
    </Link>
  );
}
