import { type RoomEvidence, evidencePlace } from "@proctor/core";
import Link from "next/link";
import type { ReactNode } from "react";
import { roomHref } from "../room-names.ts";

export interface RoomPlace {
  runId: string;
  room: string;
}

export function EvidenceList({
  evidence,
  place,
}: {
  evidence: RoomEvidence[];
  place: RoomPlace;
}): ReactNode {
  if (evidence.length === 0) return null;
  return (
    <ul aria-label="Evidence" className="space-y-1 text-xs">
      {evidence.map((each, index) => {
        const { source, step, quote, doubt } = each;
        const href =
          roomHref(place.runId, place.room, step) + (source === "reply" && !step ? "#reply" : "");
        return (
          <li
            key={index}
            className={`border-l-2 py-0.5 pl-2 ${doubt ? "border-dashed border-trouble" : "border-line-strong"}`}
          >
            {step || source === "reply" ? (
              <Link href={href} prefetch={false} className="link">
                {evidencePlace(each)}
              </Link>
            ) : (
              <span className="text-muted">{evidencePlace(each)}</span>
            )}{" "}
            {quote && <code className="inline-code whitespace-pre-wrap">{quote}</code>}
            {doubt && (
              <p className="text-trouble">
                <strong className="font-semibold">Not trusted.</strong> {doubt}
              </p>
            )}
          </li>
        );
      })}
    </ul>
  );
}
