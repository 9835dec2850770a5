import type { HealOffer } from "@proctor/platform";
import { Bandage } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { ActionForm } from "../controls/action-form.tsx";
import { Panel } from "../controls/panel.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { startHealAction } from "./actions.ts";

export function HealPanel({ runId, offer }: { runId: string; offer: HealOffer }): ReactNode {
  const { obstacles, latest } = offer;
  const earlier = latest && (
    <Link href={`/runs/${latest.id}`} prefetch={false} className="link">
      See heal run {latest.number}
    </Link>
  );
  return (
    <Panel title="Do tests fail on this commit?" aside={earlier}>
      <div className="space-y-3 px-4 pb-4">
        <p className="max-w-3xl text-muted">
          Proctor runs them all and says whose fault each failure is. An agent mends those that are
          a test’s own, and proposes the edit only if it passes every gate. It counts as one agent
          run.
        </p>
        {obstacles[0] ? (
          <p>{obstacles[0].text}</p>
        ) : (
          <ActionForm action={startHealAction} fields={{ runId }} className="space-y-2">
            <SubmitButton icon={<Bandage />}>Heal</SubmitButton>
          </ActionForm>
        )}
      </div>
    </Panel>
  );
}
