"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";
import { countOf } from "../wording/quantities.ts";
import { DismissControl } from "./dismiss-control.tsx";
import { RestoreControl } from "./restore-control.tsx";

interface Props {
  repositoryId: string;
  /** Whether the rows are dismissed findings. */
  dismissed: boolean;
  ofRooms: boolean;
  rows: { id: string; content: ReactNode }[];
  /** Under the rows, or in their place when there is none. */
  children: ReactNode;
}

/** Findings that can be selected, and dismissed or restored together. */
export function TriageList({ repositoryId, dismissed, ofRooms, rows, children }: Props): ReactNode {
  const [ticked, setTicked] = useState<string[]>([]);
  const [done, setDone] = useState<{ verb: "Dismissed" | "Restored"; ids: string[] }>();
  const outcome = useRef<HTMLDivElement>(null);
  const selected = rows.map(({ id }) => id).filter((id) => ticked.includes(id));
  const Control = dismissed ? RestoreControl : DismissControl;

  // The button that had the focus is disabled or gone by now.
  useEffect(() => outcome.current?.focus(), [done]);

  return (
    <>
      {done && (
        <div
          ref={outcome}
          tabIndex={-1}
          className="flex min-h-12 flex-wrap items-center justify-between gap-x-4 rounded-xl bg-accent-soft py-2 pr-2 pl-4 outline-none"
        >
          <p role="status">
            {done.verb} {countOf(done.ids.length, "finding")}.
          </p>
          {done.verb === "Dismissed" && (
            <RestoreControl
              repositoryId={repositoryId}
              findingIds={done.ids}
              onDone={() => setDone({ ...done, verb: "Restored" })}
            />
          )}
        </div>
      )}
      {rows.length === 0 ? (
        children
      ) : (
        <div className="card overflow-clip">
          <div className="sticky top-0 z-10 flex items-center justify-between gap-3 border-b bg-surface py-2 pr-2 pl-4">
            <label className="flex items-center gap-3 text-[0.8125rem] text-muted">
              <input
                type="checkbox"
                aria-label="Select all on this page"
                checked={selected.length === rows.length}
                ref={(box) => {
                  if (box) box.indeterminate = selected.length > 0 && !box.checked;
                }}
                onChange={({ target }) => setTicked(target.checked ? rows.map(({ id }) => id) : [])}
                className="size-4 accent-accent-fill"
              />
              <span aria-live="polite">
                {selected.length > 0 ? `${selected.length} selected` : "Select all on this page"}
              </span>
            </label>
            <Control
              ofRooms={ofRooms}
              repositoryId={repositoryId}
              findingIds={selected}
              onDone={() => {
                setDone({ verb: dismissed ? "Restored" : "Dismissed", ids: selected });
                setTicked([]);
              }}
            />
          </div>
          <ul aria-label="Findings" className="divide-y">
            {rows.map(({ id, content }) => (
              <li key={id} className="finding-row has-checked:bg-accent-soft">
                <input
                  type="checkbox"
                  aria-label={`Select finding ${id}`}
                  checked={ticked.includes(id)}
                  onChange={({ target }) =>
                    setTicked(
                      target.checked ? [...selected, id] : selected.filter((each) => each !== id),
                    )
                  }
                  className="mt-0.5 size-4 shrink-0 scroll-mt-16 accent-accent-fill"
                />
                {content}
              </li>
            ))}
          </ul>
          {children}
        </div>
      )}
    </>
  );
}
