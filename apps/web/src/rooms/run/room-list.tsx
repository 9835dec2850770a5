import { costText, roomStateText } from "@proctor/core";
import type { RoomSummary } from "@proctor/platform";
import type { ReactNode } from "react";
import { Panel } from "../../controls/panel.tsx";
import { Spinner } from "../../controls/spinner.tsx";
import { ViewLink } from "../../controls/view-link.tsx";
import { countOf } from "../../wording/quantities.ts";
import { roomHref } from "../room-names.ts";

export function RoomList(props: {
  runId: string;
  rooms: RoomSummary[];
  shown: string;
  isLive: boolean;
}): ReactNode {
  const { runId, rooms, shown, isLive } = props;
  return (
    <Panel title="Rooms">
      <ul className="divide-y overflow-hidden rounded-b-xl border-t">
        {rooms.map((room) => {
          const { label, title, outcome, phase, steps, usage } = room;
          const isWorking = isLive && !outcome && phase !== "waiting";
          return (
            <li key={label} className="list-row has-aria-[current=true]:bg-accent-soft">
              <div className="min-w-0">
                <ViewLink
                  href={roomHref(runId, label)}
                  aria-current={label === shown}
                  className="list-row-link"
                >
                  {title}
                </ViewLink>
                <p className="flex flex-wrap gap-x-3.5 text-xs wrap-anywhere text-muted">
                  <code>{label}</code>
                  <span>{countOf(steps, "step")}</span>
                  {usage.calls > 0 && <span>{costText(usage)}</span>}
                </p>
              </div>
              <div className="min-w-0">
                <p
                  className={`flex items-center gap-1.5 font-medium ${outcome && outcome !== "done" ? "text-trouble" : ""}`}
                >
                  {isWorking && <Spinner className="text-accent" />}
                  {outcome || isLive ? roomStateText(room) : "Stopped with the run"}
                </p>
                <p className="truncate text-xs text-muted">
                  {room.musts ? (
                    `${room.musts}; ${countOf(room.problems, "problem")}`
                  ) : (
                    <code>{room.lastStep}</code>
                  )}
                </p>
              </div>
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}
