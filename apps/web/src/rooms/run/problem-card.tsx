import { type Problem, isEvidenced } from "@proctor/core";
import Link from "next/link";
import type { ReactNode } from "react";
import { SeverityLabel } from "../../findings/finding-labels.tsx";
import { Facts } from "../facts.tsx";
import { PROBLEM_KIND_NAMES } from "../room-names.ts";
import { EvidenceList, type RoomPlace } from "./evidence-list.tsx";

/** `href` is its finding's page. */
export function ProblemCard({
  problem,
  place,
  href,
}: {
  problem: Problem;
  place: RoomPlace;
  href?: string;
}): ReactNode {
  const { title, severity, kind, must, detail, evidence, where, confirm, reproduce } = problem;
  return (
    <article className="space-y-2 px-4 py-3 wrap-anywhere">
      <h3 className="font-medium">{title}</h3>
      <p className="flex flex-wrap items-center gap-x-3.5 text-xs text-muted">
        <SeverityLabel severity={severity} />
        <span>{PROBLEM_KIND_NAMES[kind]}</span>
        {href && (
          <Link href={href} prefetch={false} className="link">
            Its finding
          </Link>
        )}
        {!isEvidenced(problem) && (
          <span className="text-trouble">None of its evidence holds, so it is no finding.</span>
        )}
      </p>
      <p className="whitespace-pre-line">{detail}</p>
      <EvidenceList evidence={evidence} place={place} />
      <Facts
        facts={{ Must: must?.text, "Fix it in": where, Reproduce: reproduce, Confirm: confirm }}
      />
    </article>
  );
}
