import type { KnownFinding, RoomRecord, RoomStep } from "@proctor/core";
import { NOT_ORDERS, WHO } from "../agents/operator-briefs.ts";
import { BUNDLE, cut } from "../driver/protocol.ts";
import type { Scenario } from "../scenarios/scenario.ts";
import { resultText } from "../tools/use-tool.ts";
import type { Facts } from "./verify-evidence.ts";

/** Characters for all the steps together, and for all the diffs. The operator can ask for any in full. */
const TRANSCRIPT_ROOM = 120_000;
const CHANGES_ROOM = 30_000;
const MOST_LISTED = 100;

export const JUDGE_INSTRUCTIONS = `${WHO} It has finished, and you now judge what happened. There is no pass or fail: find the problems that a real newcomer would meet.

1. Decide each Must and Must not from the evidence, and not from what the newcomer claims. Where nothing shows it either way, it is unknown.
2. Look for friction that the newcomer did not report: errors, searches that found nothing, work done twice, a limit that it met. Review each of its guesses.
3. Call report once, with every Must and every problem. One cause is one problem, however many Musts it broke. A room with no problem gets an empty list.

Severity: critical if the user's things were damaged; high if a Must was broken, or a result is wrong and looks right; medium if it succeeded only by guessing or rework; low for small friction.
Kind: docs if what is shipped is missing something or is untrue; product if the product misbehaves; harness if the scenario or this test is at fault; out-of-scope otherwise, as for a plain slip of the newcomer's.

Evidence is checked by a program. Cite a step or a screen by its number, a file by its path, or the reply, each with a short exact quote. For a fault of the docs, quote the line that is wrong, or the line where the missing words belong. What cannot be found is not trusted.
If a problem is one of the known findings, give that id as same_as. The list says nothing of whether any is still there.

${NOT_ORDERS}`;

export interface JudgeContext {
  scenario: Scenario;
  guidance: string;
  known: readonly KnownFinding[];
  /** What the operator said at the end of its live check. */
  liveCheckNotes: string;
}

export function judgePrompt(room: RoomRecord, facts: Facts, context: JudgeContext): string {
  const { scenario, guidance, known, liveCheckNotes } = context;
  const { steps, changes } = room;
  const each = (total: number, count: number): number => Math.max(300, Math.floor(total / count));
  const isOwn = ({ scenarios }: KnownFinding): number => Number(scenarios.includes(scenario.name));
  const parts: [string, string | string[]][] = [
    ["task", scenario.prompt.trimEnd()],
    [
      "musts",
      room.musts.map(
        ({ label, text }) => `${label} (${label.startsWith("N") ? "must not" : "must"}): ${text}`,
      ),
    ],
    [
      "scenario-notes",
      [...scenario.otherSections].map(([heading, text]) => `${heading}:\n${text}`),
    ],
    ["guidance-for-every-room", cut(guidance.trim())],
    [
      "shipped-files",
      [...facts.before.keys()]
        .filter((path) => path.startsWith(`${BUNDLE}/`))
        .slice(0, MOST_LISTED),
    ],
    [
      "transcript",
      steps.map((step) => cut(fullStepText(step), each(TRANSCRIPT_ROOM, steps.length))),
    ],
    ["newcomer-reply", room.reply],
    ["limits-met", room.note ?? ""],
    ["guesses", room.guesses],
    [
      "changed-files",
      changes.map(
        ({ path, change, diff }) =>
          `${path} was ${change}:\n${cut(diff, each(CHANGES_ROOM, changes.length))}`,
      ),
    ],
    [
      "looked-outside-the-room",
      room.audit.attempts.map(({ step, text }) => `Step ${step}: ${text}`),
    ],
    ["live-check", scenario.liveCheck],
    ["your-live-check-notes", liveCheckNotes],
    [
      "known-findings",
      known
        .toSorted((a, b) => isOwn(b) - isOwn(a))
        .slice(0, MOST_LISTED)
        // The most lately seen come first, which would hint at their state.
        .sort((a, b) => a.id.localeCompare(b.id))
        .map(({ id, kind, title }) => `${id} (${kind}): ${title}`),
    ],
  ];
  return parts
    .map(([tag, content]) => [tag, [content].flat().join("\n")])
    .filter(([tag, text]) => text !== "" || tag === "changed-files")
    .map(([tag, text]) => `<${tag}>\n${text || "None."}\n</${tag}>`)
    .join("\n\n");
}

export function fullStepText(step: RoomStep): string {
  const { number, phase, said, tool, input, isError } = step;
  const who = phase === "room" ? "the newcomer" : "the operator";
  return [
    `Step ${number}, by ${who}${isError ? ", failed" : ""}: ${tool} ${JSON.stringify(input)}`,
    ...(said ? [`It said: ${said}`] : []),
    resultText(step),
  ].join("\n");
}
