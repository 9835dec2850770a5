import { type RoomRecord, mustsText } from "@proctor/core";
import { Circle, CircleCheck, CircleHelp, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { Panel } from "../../controls/panel.tsx";
import { EvidenceList, type RoomPlace } from "./evidence-list.tsx";

const LOOKS = {
  met: { Icon: CircleCheck, color: "text-accent", name: "Met" },
  broken: { Icon: CircleX, color: "text-trouble", name: "Broken" },
  unknown: { Icon: CircleHelp, color: "text-muted", name: "Unknown" },
  unjudged: { Icon: Circle, color: "text-muted", name: "Not judged" },
};

export function MustResults({ room, place }: { room: RoomRecord; place: RoomPlace }): ReactNode {
  return (
    <Panel title="Musts" aside={mustsText(room)}>
      <ul className="divide-y border-t">
        {room.musts.map(({ label, text }) => {
          const judged = room.results.find((each) => each.label === label);
          const { Icon, color, name } = LOOKS[judged?.result ?? "unjudged"];
          return (
            <li key={label} className="flex gap-2.5 px-4 py-2.5">
              <Icon className={`mt-0.5 ${color}`} />
              <div className="min-w-0 flex-1 space-y-1 wrap-anywhere">
                <p>
                  <strong className={`font-medium ${color}`}>{name}.</strong>{" "}
                  {label.startsWith("N") && "Must not: "}
                  {text}
                </p>
                {judged && <p className="text-muted">{judged.reason}</p>}
                {judged && <EvidenceList evidence={judged.evidence} place={place} />}
              </div>
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}
