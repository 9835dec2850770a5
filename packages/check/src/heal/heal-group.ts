import {
  type CheckReport,
  type FailedTest,
  type FailureGroup,
  type FileEdit,
  type HealedGroup,
  OWNER_TITLES,
} from "@proctor/core";
import type { Models } from "@proctor/models";
import { changesTo, diffOf, plainText } from "@proctor/models/edits";
import type { Redact } from "../agents/redact.ts";
import { buildReport } from "../report/build-report.ts";
import { alteredValues } from "./altered-values.ts";
import { type Code, askHealer } from "./ask-healer.ts";
import { healerFiles } from "./healer-files.ts";
import { type TrialSetting, checkEdits, staticsOf, stillFailing } from "./trials.ts";

const MOST_PROBLEMS = 5;

export interface Healing extends TrialSetting {
  models: Models;
  redact: Redact;
  /** For each group. */
  attempts: number;
}

/** Edits that have passed every gate together, and the tests that they mend. */
export interface Kept {
  edits: FileEdit[];
  mended: FailedTest[];
  check: CheckReport;
}

type Trial = { kept: Kept } | { problems: string[]; next?: FailureGroup | undefined };

/** Fills in `result`, and returns what is kept afterwards. */
export async function healGroup(
  healing: Healing,
  result: HealedGroup,
  kept: Kept | undefined,
): Promise<Kept | undefined> {
  const { group, attempts } = result;
  const say = (message: string): void =>
    healing.onProgress({ type: "progress", phase: "heal", message });
  const mended = [...(kept?.mended ?? []), ...group.tests];
  let edits = kept?.edits ?? [];
  let failure = group;
  let refused: HealedGroup["attempts"][number] | undefined;

  if (kept) {
    // An earlier group's edit may have mended this one too.
    const trial = await tryEdits(healing, edits, group, mended);
    if ("kept" in trial) return healed(result, trial.kept);
  }
  while (attempts.length < healing.attempts) {
    const saved = await healerFiles(failure, healing.change.after);
    if (saved.size === 0) {
      result.reasons = ["It lies in no file of test code that is UTF-8 and small enough to send."];
      return kept;
    }
    say(`Asking for an edit, attempt ${attempts.length + 1} of ${healing.attempts}`);
    const files = codeOf(saved, edits);
    const answer = await askHealer({ group: failure, files, refused }, healing);
    if ("reason" in answer) {
      result.reasons = [...result.reasons, `The agent gave up: ${answer.reason}`];
      return kept;
    }

    say("Trying the edit");
    const others = edits.filter(({ path }) => !saved.has(path));
    const candidate = [...others, ...changesTo(saved, answer.files)];
    const altered = alteredValues(files, answer.files, failure).slice(0, MOST_PROBLEMS);
    const trial: Trial =
      altered.length > 0
        ? { problems: altered }
        : await tryEdits(healing, candidate, group, mended);
    const diff = diffOf(changesTo(files, answer.files));
    attempts.push({ diff, problems: "kept" in trial ? [] : trial.problems });
    if ("kept" in trial) return healed(result, trial.kept);
    result.reasons = trial.problems;
    // A test that got further, to another fault of its own, keeps the edit for the next attempt.
    const further = trial.next?.id === failure.id ? undefined : trial.next;
    if (further) [edits, failure] = [candidate, further];
    refused = further ? undefined : attempts.at(-1);
  }
  return kept;
}

function healed(result: HealedGroup, kept: Kept): Kept {
  result.outcome = "healed";
  result.reasons = [];
  return kept;
}

function codeOf(saved: Code, edits: readonly FileEdit[]): Code {
  const edited = new Map(edits.map(({ path, after }) => [path, after]));
  return new Map([...saved].map(([path, text]) => [path, plainText(edited.get(path) ?? text)]));
}

/** The cheapest refusal comes first, and nothing runs that the static gates have refused. */
async function tryEdits(
  healing: Healing,
  edits: FileEdit[],
  group: FailureGroup,
  mended: FailedTest[],
): Promise<Trial> {
  const statics = await staticsOf(healing, edits);
  const soFar = buildReport("", statics.outcomes);
  if (soFar.verdict !== "passed") return { problems: problemsIn(soFar) };

  const { groups, gaps } = await stillFailing(healing, edits, group.tests);
  if (groups.length + gaps.length > 0) {
    const problems = groups.map(
      ({ owner, summary, evidence }) =>
        `With the edit it still fails. ${OWNER_TITLES[owner]}: ${summary} ${evidence[0]?.text ?? ""}`,
    );
    const next = groups.every(({ owner }) => owner === "test") ? groups[0] : undefined;
    return { problems: [...problems, ...gaps].slice(0, MOST_PROBLEMS), next };
  }
  const check = await checkEdits(healing, edits, { statics, mended });
  if (check.verdict === "passed") return { kept: { edits, mended, check } };
  return { problems: problemsIn(check) };
}

function problemsIn({ findings, gates }: CheckReport): string[] {
  return [
    ...findings
      .filter(({ blocking }) => blocking)
      .map(({ gate, file, line, message }) => `It fails ${gate} at ${file}:${line}. ${message}`),
    ...gates.flatMap(({ name, missing }) =>
      missing.map((it) => `It leaves ${name} incomplete. ${it}`),
    ),
  ].slice(0, MOST_PROBLEMS);
}
