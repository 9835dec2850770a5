import { UNASKED_TEXT } from "@proctor/core";
import type { Run, RunQuestions } from "@proctor/platform";
import type { ReactNode } from "react";
import { EmptyState } from "../controls/empty-state.tsx";
import { pageOf } from "../controls/page-of.ts";
import { Pager } from "../controls/pager.tsx";
import { Panel } from "../controls/panel.tsx";
import { RevealOnChange } from "../controls/reveal-on-change.tsx";
import { Segments } from "../controls/segments.tsx";
import type { ResultsView } from "../results/results-view.ts";
import { countOf, formatCount } from "../wording/quantities.ts";
import { QuestionCard } from "./question-card.tsx";
import { MakeTests } from "./questions-lead.tsx";

const QUESTIONS_A_PAGE = 25;

interface Props {
  run: Run;
  asked: RunQuestions;
  view: ResultsView;
}

export function QuestionsTab({ run, asked, view }: Props): ReactNode {
  const { questions, earlier, unasked } = asked;
  const isLinked = ({ id }: { id: string }): boolean => id === view.question;
  const showsEarlier = view.answers === "earlier" || earlier.some(isLinked);
  const all = showsEarlier ? earlier : questions;
  const linkedPage = Math.floor(all.findIndex(isLinked) / QUESTIONS_A_PAGE) + 1;
  const { items, page, pages } = pageOf(all, linkedPage || view.page, QUESTIONS_A_PAGE);
  const answers = showsEarlier ? "earlier" : "current";
  const segment = (name: string, which: typeof answers, count: number) => {
    const href = view.href({ answers: which, question: "", page: 1 });
    return { name, count, href, current: which === answers };
  };
  const answered = questions.filter(({ given }) => given).length;
  return (
    <>
      {questions.length + earlier.length === 0 ? (
        <EmptyState title="No question to answer">
          Proctor searches near your tests’ own calls for an input on which a missed fault makes a
          difference, and asks what that call should do.
        </EmptyState>
      ) : (
        <section
          id="questions"
          aria-labelledby="answered"
          className="card scroll-mt-14 relative overflow-clip"
        >
          <RevealOnChange view={String(page)} />
          <div className="sticky top-0 z-10 flex min-h-12.25 flex-wrap items-center gap-2 border-b bg-surface py-2 pr-2 pl-4 sm:pl-5">
            <h2 id="answered" className="mr-auto font-semibold tabular-nums">
              {questions.length === 0
                ? "No questions on this run"
                : `${formatCount(answered)} of ${formatCount(questions.length)} answered`}
            </h2>
            {earlier.length > 0 && (
              <Segments
                label="Questions to show"
                segments={[
                  segment("This run’s", "current", questions.length),
                  segment("Earlier answers", "earlier", earlier.length),
                ]}
              />
            )}
            <MakeTests run={run} asked={asked} isPrimary />
          </div>
          <p className="border-b px-4 py-2 text-xs text-muted sm:px-5">
            {showsEarlier
              ? "This run misses none of their faults. They still count as criteria for a repair."
              : "Answers are kept here, for writers only. A test puts its answer in the repository, where your own agents can read it."}
          </p>
          <div className="divide-y">
            {items.map((question) => (
              <QuestionCard key={question.id} run={run} question={question} />
            ))}
          </div>
          <Pager
            label="Pages of questions"
            page={page}
            pages={pages}
            hrefOf={(to) => view.href({ answers, question: "", page: to })}
          />
        </section>
      )}
      {unasked.length > 0 && (
        <Panel title="Missed faults with no question">
          <ul className="divide-y border-t">
            {unasked.map(({ reason, count }) => (
              <li key={reason} className="flex justify-between gap-6 px-4 py-2">
                {UNASKED_TEXT[reason]}
                <span className="shrink-0 text-muted tabular-nums">{countOf(count, "fault")}</span>
              </li>
            ))}
          </ul>
        </Panel>
      )}
    </>
  );
}
