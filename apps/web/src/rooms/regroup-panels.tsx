import type { RoomFindingDetails } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { ActionForm } from "../controls/action-form.tsx";
import { Panel } from "../controls/panel.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { countOf } from "../wording/quantities.ts";
import { mergeFindingsAction, splitFindingAction } from "./actions.ts";
import { roomHref } from "./room-names.ts";

const MOST_SIGHTINGS = 30;

interface Props {
  fields: { repositoryId: string; findingId: string };
  details: RoomFindingDetails;
}

export function SightingsPanel({ fields, details: { sightings } }: Props): ReactNode {
  const rooms = [...new Set(sightings.map(({ room }) => room))];
  return (
    <Panel
      title="Sightings"
      aside={
        sightings.length > MOST_SIGHTINGS &&
        `The latest of ${countOf(sightings.length, "sighting")}`
      }
    >
      <ul className="divide-y border-t">
        {sightings
          .slice(0, MOST_SIGHTINGS)
          .map(({ runId, runNumber, room, title, originId }, index) => (
            <li key={index} className="flex items-center justify-between gap-4 px-4 py-2.5">
              <div className="min-w-0 wrap-anywhere">
                <p>{title}</p>
                <Link href={roomHref(runId, room)} prefetch={false} className="link text-xs">
                  {room}, in room run {runNumber}
                </Link>
              </div>
              {sightings.length > 1 && (
                <ActionForm
                  action={splitFindingAction}
                  fields={{ ...fields, runId, room, originId }}
                >
                  <SubmitButton className="button-quiet">Split off</SubmitButton>
                </ActionForm>
              )}
            </li>
          ))}
      </ul>
      {rooms.length > 1 && (
        <ActionForm
          action={splitFindingAction}
          fields={fields}
          className="flex flex-wrap items-end gap-2 border-t p-4"
        >
          <Choice
            label="Split off all that one room saw"
            name="room"
            options={rooms.map((room) => [room, room])}
          />
          <SubmitButton>Split</SubmitButton>
        </ActionForm>
      )}
    </Panel>
  );
}

export function MergePanel({ fields, details: { aliases, others } }: Props): ReactNode {
  if (aliases.length + others.length === 0) return null;
  return (
    <Panel title="Duplicates">
      {aliases.map((originId) => (
        <ActionForm
          key={originId}
          action={splitFindingAction}
          fields={{ ...fields, originId }}
          className="flex flex-wrap items-center justify-between gap-2 border-t px-4 py-2.5"
        >
          <code className="text-xs">{originId}</code>
          <SubmitButton>Undo merge</SubmitButton>
        </ActionForm>
      ))}
      {others.length > 0 && (
        <ActionForm
          action={mergeFindingsAction}
          fields={fields}
          className="flex flex-wrap items-end gap-2 border-t p-4"
        >
          <Choice
            label="Merge another into this one"
            name="mergedId"
            options={others.map(({ id, title }) => [id, title])}
          />
          <SubmitButton>Merge</SubmitButton>
        </ActionForm>
      )}
    </Panel>
  );
}

function Choice({
  label,
  name,
  options,
}: {
  label: string;
  name: string;
  options: [value: string, text: string][];
}): ReactNode {
  return (
    <label className="flex min-w-0 flex-1 flex-col gap-1.5 font-medium">
      {label}
      <select name={name} required defaultValue="" className="field w-full font-normal">
        <option value="" disabled>
          Choose one
        </option>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}
