import { DOES_NOT_MATTER, outcomeText, questionText, usageOfCalls, usageText } from "@proctor/core";
import { type DraftResult, getDraft } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { orNotFound } from "../access/or-not-found.ts";
import { Notice } from "../controls/notice.tsx";
import { Panel } from "../controls/panel.tsx";
import type { FollowUpBodyProps } from "../follow-ups/follow-up-kinds.tsx";
import { PromptsPanel } from "../repairs/prompts-panel.tsx";
import { repairView } from "../repairs/repair-view.ts";
import { countOf } from "../wording/quantities.ts";
import { Sentence } from "../wording/sentence.tsx";
import { DraftBasis } from "./draft-basis.tsx";
import { taskHref } from "./task-address.ts";

export async function DraftBody({
  viewer,
  run,
  searchParams,
}: FollowUpBodyProps): Promise<ReactNode> {
  const { path, result, refusal, calls } = await orNotFound(getDraft(viewer, run.id));
  const back = (
    <Link href={taskHref({ ...run, path })} prefetch={false} className="button">
      Open the task
    </Link>
  );
  const prompts = calls.length > 0 && (
    <PromptsPanel calls={calls} view={repairView(run.id, searchParams)} />
  );
  if (!result)
    return (
      <>
        <p>{back}</p>
        {prompts}
      </>
    );
  const { drafted, notes } = result;
  const { requirements, answers } = drafted;
  const next =
    requirements.length + answers.length > 0
      ? `Read the drafts in the task for ${path} before you repair.`
      : "You can write the requirements and answers yourself, in the task.";
  return (
    <>
      {refusal && <Notice title="The task did not take these drafts.">{refusal}</Notice>}
      <Panel
        title={`Drafted ${countOf(requirements.length, "requirement")} and ${countOf(answers.length, "answer")}`}
        aside={usageText(usageOfCalls(calls))}
      >
        <div className="space-y-3 px-4 pb-4 wrap-anywhere">
          <p className="text-muted">{[...notes, next].join(" ")}</p>
          {back}
        </div>
        <ul className="divide-y border-t wrap-anywhere empty:hidden">
          {requirements.map(({ text }) => (
            <li key={text} className="px-4 py-2.5">
              <Sentence text={text} />
            </li>
          ))}
          {answers.map((each) => (
            <li key={each.question.id} className="space-y-1 px-4 py-2.5">
              <p>
                <Sentence text={questionText(each.question.call)} />{" "}
                <strong className="font-semibold">{answerText(each)}</strong>
              </p>
              {each.draft && <DraftBasis draft={each.draft} />}
            </li>
          ))}
        </ul>
      </Panel>
      {prompts}
    </>
  );
}

function answerText({ answer, question }: DraftResult["drafted"]["answers"][number]): string {
  if (answer === DOES_NOT_MATTER) return answer;
  return "sentence" in answer ? answer.sentence : outcomeText(answer, question.language);
}
