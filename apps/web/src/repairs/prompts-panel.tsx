import { type Exchange, type ModelCall, usageOfCalls, usageText } from "@proctor/core";
import type { ReactNode } from "react";
import { EmptyState } from "../controls/empty-state.tsx";
import { Panel } from "../controls/panel.tsx";
import { Segments } from "../controls/segments.tsx";
import { PlainText } from "./plain-text.tsx";
import type { RepairPageView } from "./repair-view.ts";

const ROLES = {
  spec: "Spec agent",
  tests: "Test agent",
  coder: "Coder",
  unit: "Unit tests",
  room: "Newcomer",
  operator: "Operator",
};

/** One call at a time, since together they can run to megabytes. */
export function PromptsPanel(props: {
  calls: (Exchange | ModelCall)[];
  view: RepairPageView;
}): ReactNode {
  const { calls, view } = props;
  const number = Math.min(view.prompt, calls.length);
  const call = calls[number - 1];
  if (!call) return <EmptyState title="No prompts">No model has been called.</EmptyState>;
  const segments = calls.map(({ role }, index) => ({
    name: `${index + 1}. ${ROLES[role]}`,
    href: view.href({ prompt: index + 1 }),
    current: index + 1 === number,
  }));
  const parts = [
    { name: "Instructions", text: call.instructions },
    { name: "Prompt", text: call.prompt },
    {
      name: call.ending === "cut-off" ? "Reply, cut off at its limit" : "Reply",
      text: call.reply || (call.problem ?? "It was empty."),
    },
  ];
  return (
    <Panel title="Every prompt" aside="All the text that a model was sent">
      <div className="space-y-3 px-4 pb-4">
        <Segments label="Calls" segments={segments} />
        <p className="text-xs wrap-anywhere text-muted">
          {call.provider}/{call.model}: {usageText(usageOfCalls([call]))}
        </p>
        {parts.map(({ name, text }) => (
          <div key={name}>
            <h3 className="pb-1 font-medium">{name}</h3>
            <PlainText text={text} />
          </div>
        ))}
      </div>
    </Panel>
  );
}
