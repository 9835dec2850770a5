"use client";

import { type ReactNode, useRef } from "react";
import { DismissControl } from "./dismiss-control.tsx";
import { RestoreControl } from "./restore-control.tsx";

interface Props {
  repositoryId: string;
  findingId: string;
  dismissed: boolean;
  ofRooms?: boolean;
}

/** Each button gives way to the other, so the focus waits for it on what holds them. */
export function TriageOne({ repositoryId, findingId, dismissed, ofRooms }: Props): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const Control = dismissed ? RestoreControl : DismissControl;
  return (
    <div ref={holder} tabIndex={-1} className="outline-none">
      <Control
        repositoryId={repositoryId}
        ofRooms={ofRooms}
        findingIds={[findingId]}
        onDone={() => holder.current?.focus()}
      />
    </div>
  );
}
