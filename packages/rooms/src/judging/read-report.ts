import {
  type Must,
  type MustResult,
  type Problem,
  evidencePlace,
  isEvidenced,
} from "@proctor/core";
import { marksOf } from "./marks.ts";
import type { ReportForm } from "./report-form.ts";
import { type Facts, verifyBlame, verifyEvidence } from "./verify-evidence.ts";

export interface Verdict {
  results: MustResult[];
  problems: Problem[];
  /** What the operator could put right, a sentence each. */
  flaws: string[];
}

/** Checks an operator's report against what happened. Nothing is dropped: what does not hold is marked. */
export function readReport(form: ReportForm, musts: readonly Must[], facts: Facts): Verdict {
  const isFor = (must: Must, label = ""): boolean => label.toUpperCase() === must.label;
  const flaws: string[] = [];

  const results = musts.map((must): MustResult => {
    const given = form.musts.find((each) => isFor(must, each.must));
    if (!given) flaws.push(`${must.label} has no result.`);
    const {
      result = "unknown",
      reason = "The operator did not judge it.",
      evidence: cited = [],
    } = given ?? {};
    const evidence = cited.map((each) => verifyEvidence(each, facts));
    if (result !== "unknown" && cited.length === 0) flaws.push(`${must.label} has no evidence.`);
    return { ...must, result: isEvidenced({ evidence }) ? result : "unknown", reason, evidence };
  });
  const problems = form.problems.map(
    ({ must, same_as: sameAs, evidence: cited, ...words }): Problem => {
      const evidence = cited.map((each) => verifyBlame(each, facts));
      if (cited.length === 0) flaws.push(`"${words.title}" has no evidence.`);
      return {
        ...words,
        must: musts.find((each) => isFor(each, must)) ?? null,
        evidence,
        sameAs: sameAs || null,
        marks: marksOf(evidence, facts),
      };
    },
  );
  for (const each of [...results, ...problems].flatMap(({ evidence }) => evidence))
    if (each.doubt) flaws.push(`${evidencePlace(each)}, "${each.quote}": ${each.doubt}`);

  const unexplained = results.filter(
    ({ result, key }) =>
      result === "broken" && !problems.some((it) => it.must?.key === key && isEvidenced(it)),
  );
  // One problem often breaks several Musts, and names only one.
  if (problems.some((it) => isEvidenced(it) && ["critical", "high"].includes(it.severity)))
    return { results, problems, flaws };
  flaws.push(...unexplained.map(({ label }) => `${label} is broken, and no problem says why.`));
  return {
    results,
    problems: [...problems, ...unexplained.map((it) => problemOf(it, facts))],
    flaws,
  };
}

/** A second report, with whatever it leaves out of the first that held. Models resend only what they mend. */
export function withEarlier(second: ReportForm, first: ReportForm, facts: Facts): ReportForm {
  const citations = second.problems.flatMap(({ evidence }) =>
    evidence.map((each) => JSON.stringify(each)),
  );
  const omitted = first.problems.filter(
    ({ title, evidence }) =>
      evidence.some((each) => verifyBlame(each, facts).doubt === null) &&
      !second.problems.some((it) => it.title === title) &&
      !evidence.every(
        (each) => citations.includes(JSON.stringify(each)) || verifyBlame(each, facts).doubt,
      ),
  );
  return { musts: [...second.musts, ...first.musts], problems: [...second.problems, ...omitted] };
}

/** A broken Must is a problem, whether or not the operator reports one. */
function problemOf({ label, key, text, reason, evidence }: MustResult, facts: Facts): Problem {
  return {
    title: `${label.startsWith("N") ? "A Must not was broken" : "A Must was not met"}: ${text}`
      .slice(0, 200)
      .toWellFormed(),
    severity: "high",
    kind: "product",
    must: { label, key, text },
    detail: reason,
    evidence,
    where: "The operator did not say.",
    confirm: "Run the scenario again, and see this Must met.",
    reproduce: "Replay the room's steps.",
    sameAs: null,
    marks: marksOf(evidence, facts),
  };
}
