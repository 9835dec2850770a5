import { BEHAVIOUR_CHANGED, CHECK_VERDICT_TITLES, count } from "@proctor/core";
import { isOpen, type Judgement } from "./judgement.ts";

/** A judgement in a line, which quotes nothing of the repository's. */
export function judgementTitle({ verdict, gates, findings, omitted }: Judgement): string {
  const changed = findings.filter(({ rule }) => rule === BEHAVIOUR_CHANGED);
  const waiting = changed.filter(isOpen).length;
  const open = findings.filter(isOpen).length - waiting;
  const accepted = findings.filter(({ settlement }) => settlement?.kind === "accepted").length;
  const unfinished = gates.filter((gate) => gate.verdict === "incomplete").map(({ name }) => name);
  const facts = [
    waiting > 0 && `${count(waiting, "changed behaviour")} to approve`,
    open > 0 && `${omitted > 0 ? "at least " : ""}${count(open, "blocking finding")}`,
    verdict === "incomplete" && `${new Intl.ListFormat("en-GB").format(unfinished)} did not finish`,
    waiting === 0 && changed.length > 0 && count(changed.length, "changed behaviour"),
    accepted > 0 && `${accepted} accepted`,
  ].filter(Boolean);
  const word = CHECK_VERDICT_TITLES[verdict];
  return facts.length > 0 ? `${word}: ${facts.join(", ")}` : word;
}
