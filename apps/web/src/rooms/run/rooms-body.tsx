import { dollarsText, usageText } from "@proctor/core";
import { getRoomRun } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { z } from "zod";
import { orNotFound } from "../../access/or-not-found.ts";
import { Panel } from "../../controls/panel.tsx";
import { SeverityLabel, StateLabel } from "../../findings/finding-labels.tsx";
import { findingHref } from "../../findings/findings-view.ts";
import type { FollowUpBodyProps } from "../../follow-ups/follow-up-kinds.tsx";
import { isUnderWay } from "../../runs/run-state.ts";
import { countOf } from "../../wording/quantities.ts";
import { TRIGGER_NAMES } from "../room-names.ts";
import { RoomDetails } from "./room-details.tsx";
import { RoomList } from "./room-list.tsx";

const filters = z.object({ room: z.string().catch("") });

export async function RoomsBody({
  viewer,
  run,
  searchParams,
}: FollowUpBodyProps): Promise<ReactNode> {
  const view = await orNotFound(getRoomRun(viewer, run.id, filters.parse(searchParams).room));
  const { rooms, room, findings, usage, budget, models, trigger } = view;
  return (
    <>
      {run.status === "succeeded" && (
        <Panel
          title="Findings"
          aside={
            findings.length === 0
              ? "These rooms met no problem that has evidence"
              : "Against the run before"
          }
        >
          <ul className="divide-y border-t empty:hidden">
            {findings.map(({ id, title, severity, state, isRemoved }) => (
              <li key={id} className="flex flex-wrap items-center gap-x-4 gap-y-1 px-4 py-2.5">
                <Link
                  href={findingHref(run.repositoryId, id)}
                  prefetch={false}
                  className="min-w-0 flex-1 basis-64 font-medium wrap-anywhere hover:underline"
                >
                  {title}
                </Link>
                {isRemoved && (
                  <span className="text-xs text-muted">
                    Its scenario changed, which shows no fix
                  </span>
                )}
                <SeverityLabel severity={severity} />
                <StateLabel state={state} />
              </li>
            ))}
          </ul>
        </Panel>
      )}
      {room && (
        <RoomList runId={run.id} rooms={rooms} shown={room.label} isLive={isUnderWay(run)} />
      )}
      <section aria-label="Cost" className="text-xs wrap-anywhere text-muted">
        {TRIGGER_NAMES[trigger]}. Spent: {usageText(usage)}.
        {budget &&
          ` Its budget: ${dollarsText(budget.dollars)} and ${countOf(budget.tokens, "token")}.`}
        {models && ` The newcomer was ${models.room}, and the operator ${models.operator}.`}
      </section>
      {room && <RoomDetails run={run} room={room} view={view} />}
    </>
  );
}
