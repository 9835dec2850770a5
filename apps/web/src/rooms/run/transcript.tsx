import { ROOM_PHASE_TITLES, type RoomRecord, type RoomStep, stepText } from "@proctor/core";
import type { ReactNode } from "react";
import { Panel } from "../../controls/panel.tsx";
import { PlainText } from "../../repairs/plain-text.tsx";
import { countOf } from "../../wording/quantities.ts";
import { Screen } from "./screen.tsx";

const SHORT_OUTPUT = 400;
const ROW = "space-y-1.5 px-4 py-3 target:bg-accent-soft";

export function Transcript({
  runId,
  room,
  images,
}: {
  runId: string;
  room: RoomRecord;
  images: string[];
}): ReactNode {
  const stepsIn = (...phases: RoomStep["phase"][]) =>
    room.steps
      .filter(({ phase }) => phases.includes(phase))
      .map((step) => {
        const image = images.find((name) => name === step.screen?.image);
        return (
          <Step
            key={step.number}
            step={step}
            imageHref={image && `/runs/${runId}/screens/${image}`}
          />
        );
      });
  return (
    <Panel title="Transcript" aside={countOf(room.steps.length, "step")}>
      <ol className="divide-y border-t wrap-anywhere">
        <li className={ROW}>
          <p className="text-xs text-muted">The task</p>
          <p className="whitespace-pre-line">{room.prompt}</p>
        </li>
        {stepsIn("scene", "room")}
        {room.reply && (
          <li id="reply" className={ROW}>
            <p className="text-xs text-muted">The newcomer’s reply</p>
            <p className="whitespace-pre-line">{room.reply}</p>
          </li>
        )}
        {stepsIn("live-check", "judging")}
      </ol>
    </Panel>
  );
}

function Step({ step, imageHref }: { step: RoomStep; imageHref: string | undefined }): ReactNode {
  const { number, phase, said, input, output, isError, screen } = step;
  const line = stepText(step);
  return (
    <li id={`step-${number}`} className={ROW}>
      <p className="flex flex-wrap gap-x-3.5 text-xs text-muted">
        <span className="font-medium text-ink">Step {number}</span>
        <span>
          {phase === "room" ? "Newcomer" : `Operator: ${ROOM_PHASE_TITLES[phase].toLowerCase()}`}
        </span>
        {isError && <span className="font-medium text-trouble">Failed</span>}
      </p>
      {said && <p className="whitespace-pre-line">{said}</p>}
      <p className="font-mono text-code">{line}</p>
      {line.endsWith("…") && <Folded name="The whole call" text={JSON.stringify(input, null, 2)} />}
      {output.length > SHORT_OUTPUT ? (
        <Folded name={`Output, ${countOf(output.split("\n").length, "line")}`} text={output} />
      ) : (
        output && <PlainText text={output} />
      )}
      {screen && (imageHref || screen.text) && (
        <Screen screen={screen} step={number} imageHref={imageHref} />
      )}
      {screen && imageHref && <Folded name="The page as the model read it" text={screen.text} />}
    </li>
  );
}

function Folded({ name, text }: { name: string; text: string }): ReactNode {
  return (
    <details>
      <summary className="link w-fit py-1 text-xs">{name}</summary>
      <PlainText text={text} />
    </details>
  );
}
