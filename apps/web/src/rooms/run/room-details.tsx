import { type RoomRecord, usageText } from "@proctor/core";
import type { RoomRunView, Run } from "@proctor/platform";
import type { ReactNode } from "react";
import { Notice } from "../../controls/notice.tsx";
import { Panel } from "../../controls/panel.tsx";
import { findingHref } from "../../findings/findings-view.ts";
import { UnifiedDiff } from "../../repairs/unified-diff.tsx";
import { formatDuration } from "../../wording/quantities.ts";
import { Facts } from "../facts.tsx";
import { MustResults } from "./must-results.tsx";
import { ProblemCard } from "./problem-card.tsx";
import { Transcript } from "./transcript.tsx";

const LIST = "divide-y border-t wrap-anywhere *:px-4 *:py-2.5";

export function RoomDetails({
  run,
  room,
  view,
}: {
  run: Run;
  room: RoomRecord;
  view: RoomRunView;
}): ReactNode {
  const { problems, guesses, changes, audit, usage } = room;
  const place = { runId: run.id, room: room.label };
  const notes = [
    ...audit.breaches.map((note) => ({ ...note, name: "Breach" })),
    ...audit.attempts.map((note) => ({ ...note, name: "Stopped by the sandbox" })),
  ];
  return (
    <>
      <h2 className="pt-2 text-lg font-semibold tracking-tight wrap-anywhere">
        {room.scenario.title}
      </h2>
      {room.note && <Notice title="This room makes no finding gone.">{room.note}</Notice>}
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
        <div className="space-y-4">
          <MustResults room={room} place={place} />
          {problems.length > 0 && (
            <Panel title="Problems">
              <div className="divide-y border-t">
                {problems.map((problem, index) => {
                  const id = view.findingIds[index];
                  return (
                    <ProblemCard
                      key={index}
                      problem={problem}
                      place={place}
                      href={id && findingHref(run.repositoryId, id)}
                    />
                  );
                })}
              </div>
            </Panel>
          )}
          {guesses.length > 0 && (
            <Panel title="Guesses">
              <ul className={LIST}>
                {guesses.map((guess, index) => (
                  <li key={index}>{guess}</li>
                ))}
              </ul>
            </Panel>
          )}
          {changes.length > 0 && (
            <Panel title="Changed files">
              <ul className={LIST}>
                {changes.map(({ path, change, diff }) => (
                  <li key={path} className="space-y-1.5">
                    <p>
                      <code>{path}</code> <span className="text-muted">{change}</span>
                    </p>
                    <UnifiedDiff diff={diff} />
                  </li>
                ))}
              </ul>
            </Panel>
          )}
          {(notes.length > 0 || room.results.length > 0) && (
            <Panel
              title="Audit"
              aside={notes.length === 0 && "No attempt to leave the room was seen"}
            >
              <ul className={`${LIST} empty:hidden`}>
                {notes.map(({ name, step, text }, index) => (
                  <li key={index}>
                    <strong className="font-medium">{name}</strong> at{" "}
                    <a href={`#step-${step}`} className="link">
                      step {step}
                    </a>
                    : {text}
                  </li>
                ))}
              </ul>
            </Panel>
          )}
          <Panel title="This room’s cost" aside={room.outcome && formatDuration(room.seconds)}>
            <div className="border-t px-4 py-3">
              <Facts
                facts={{ Newcomer: usageText(usage.room), Operator: usageText(usage.operator) }}
              />
            </div>
          </Panel>
        </div>
        <Transcript runId={run.id} room={room} images={view.images} />
      </div>
    </>
  );
}
