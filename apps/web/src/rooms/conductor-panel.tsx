import { dollarsText } from "@proctor/core";
import type { RepositoryDescription, RoomsOverview } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { ActionForm } from "../controls/action-form.tsx";
import { Notice } from "../controls/notice.tsx";
import { Panel } from "../controls/panel.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { countOf, formatCount } from "../wording/quantities.ts";
import { resumeConductorAction } from "./actions.ts";
import { Facts } from "./facts.tsx";

const TIME = new Intl.DateTimeFormat("en-GB", {
  dateStyle: "medium",
  timeStyle: "short",
  timeZone: "UTC",
});

export function ConductorPanel(props: {
  repository: RepositoryDescription;
  overview: RoomsOverview;
}): ReactNode {
  const { id, role, github } = props.repository;
  const { conductor, spent } = props.overview;
  const { settings, pause, problem, scheduledAt } = conductor;
  const link = role === "admin" && (
    <Link href={`/repositories/${id}/rooms/settings`} prefetch={false} className="link">
      Change its settings
    </Link>
  );
  const asks = [settings.asksToFile && "filing", settings.asksToClose && "closing", "a fix"];
  const facts = {
    "Spent this month": `${dollarsText(spent.dollars)} of ${dollarsText(settings.monthDollars)}`,
    "Not priced": spent.unpricedCalls > 0 ? countOf(spent.unpricedCalls, "call") : undefined,
    Tokens: `${formatCount(spent.inputTokens + spent.outputTokens)} of ${formatCount(settings.monthTokens)}`,
    "Next scheduled": scheduledAt
      ? `${TIME.format(scheduledAt)} UTC${pause ? ", if resumed" : ""}`
      : "No schedule",
    ...(github && {
      "On a release": settings.onRelease ? "Runs rooms" : "Nothing",
      "After a fix": settings.retests ? "Retests" : "Nothing",
      "Asks before": asks.filter(Boolean).join(", "),
    }),
  };
  return (
    <Panel title="Conductor" aside={link}>
      <div className="space-y-3 border-t p-4">
        {pause && (
          <Notice title="Paused.">{pause} It starts nothing until an admin resumes it.</Notice>
        )}
        {pause && role === "admin" && (
          <ActionForm action={resumeConductorAction} fields={{ repositoryId: id }}>
            <SubmitButton>Resume</SubmitButton>
          </ActionForm>
        )}
        {problem && <Notice title="Held up.">{problem}</Notice>}
        <Facts facts={facts} />
      </div>
    </Panel>
  );
}
