import Link from "next/link";
import type { ReactNode } from "react";
import { Section } from "./section.tsx";

const QUESTIONS = [
  {
    question: "Would your tests notice a bug?",
    answer:
      "Proctor plants faults one at a time and names those that no test notices. It asks what a real call should do, and turns your answer into the missing test.",
    command: "proctor score",
    needs: "Needs no model",
    page: { name: "Scoring", href: "/docs/score" },
  },
  {
    question: "Does the code do what you meant?",
    answer:
      "One agent writes tests from your criteria. Another fixes a copy of the code without seeing them, so it cannot write to the test.",
    command: "proctor repair",
    needs: "Uses your model key",
    page: { name: "Blind repair", href: "/docs/repair" },
  },
  {
    question: "Was this green earned?",
    answer:
      "A check refuses a change that deletes, skips or loosens tests, or that lets through a fault which they used to catch. The rules come from the base commit.",
    command: "proctor check",
    needs: "Needs no model",
    page: { name: "Checking a change", href: "/docs/check" },
  },
  {
    question: "Can a newcomer succeed from your docs alone?",
    answer:
      "An agent tries a real task holding only what you ship. Another reports where it went wrong, with the evidence.",
    command: "proctor rooms run",
    needs: "Uses your model key",
    page: { name: "Rooms", href: "/docs/rooms" },
  },
];

export function FourQuestions(): ReactNode {
  return (
    <Section
      id="questions"
      title="Four questions"
      lead="Each answer is a finding that keeps its identity from run to run, so you see what is new, what is gone and what came back."
    >
      <ul className="grid grid-cols-1 gap-4 md:grid-cols-2">
        {QUESTIONS.map(({ question, answer, command, needs, page }) => (
          <li key={command} className="card flex flex-col gap-2 p-4 sm:p-5">
            <h3 className="text-base font-semibold">{question}</h3>
            <p className="flex-1 leading-relaxed text-muted">{answer}</p>
            <p className="mt-1 flex flex-wrap items-center gap-x-3 gap-y-1 text-[0.8125rem]">
              <code className="inline-code">{command}</code>
              <span className="mr-auto text-muted">{needs}</span>
              <Link href={page.href} prefetch={false} className="link">
                {page.name}
              </Link>
            </p>
          </li>
        ))}
      </ul>
    </Section>
  );
}
