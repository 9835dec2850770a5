import { type Outcome, type Question, shortHash } from "@proctor/core";
import type { Fault } from "@proctor/score";
import type { Witness } from "./searching/witness.ts";
import { distinctImports } from "./writing/write-trace.ts";

const MAX_OUTCOMES = 5;

interface Witnessed {
  fault: Fault;
  witness: Witness;
}

/** One question for each call, in the order of their first faults. */
export function buildQuestions(witnessed: readonly Witnessed[]): Question[] {
  const groups = new Map<string, [Witnessed, ...Witnessed[]]>();
  for (const each of witnessed) {
    const { setup, expression } = each.witness.call;
    const id = shortHash([each.fault.file.path, setup, expression], 12);
    if (!groups.get(id)?.push(each)) groups.set(id, [each]);
  }
  return [...groups].map(([id, group]) => questionOf(id, group));
}

function questionOf(id: string, group: [Witnessed, ...Witnessed[]]): Question {
  const [{ fault, witness }] = group;
  const seen = [witness.today, ...group.flatMap((each) => each.witness.faulty ?? [])];
  const distinct = new Map(
    seen.map((it) => plainest(it, seen)).map((it) => [shortHash([id, it], 64), it]),
  );
  const shown = [...distinct].slice(0, MAX_OUTCOMES);
  // Their hashes put them in an order that has nothing to do with which is today's.
  const shuffled = shown.toSorted(([a], [b]) => (a < b ? -1 : 1));
  return {
    id,
    path: fault.file.path,
    language: fault.file.language,
    line: fault.location.start.line,
    ...(fault.enclosing !== undefined && { enclosing: fault.enclosing }),
    call: {
      ...witness.call,
      imports: distinctImports(group.flatMap((each) => each.witness.call.imports)),
    },
    outcomes: shuffled.map(([, outcome]) => outcome),
    current: shuffled.findIndex((each) => each === shown[0]),
    faults: group.map((each) => each.fault.id),
  };
}

/** An error's message is asked about only where nothing else tells two outcomes apart. */
function plainest(outcome: Outcome, all: readonly Outcome[]): Outcome {
  if (outcome.kind === "returns") return outcome;
  const { error, message } = outcome;
  const [today] = all;
  const matters =
    today?.kind === "raises" &&
    today.error === error &&
    all.some((it) => it.kind === "raises" && it.error === error && it.message !== today.message);
  // With no message it would be true of today's too, and catch nothing.
  return { kind: "raises", error, ...(matters && { message: message ?? "" }) };
}
