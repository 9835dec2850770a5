import { RunFailure } from "@proctor/core";
import { changesTo, diffOf, Refused, readEdits } from "@proctor/models/edits";
import { screen } from "./blindness/screen.ts";
import { applyEdits } from "./coder/apply-edits.ts";
import type { Code } from "./coder/definitions.ts";
import type { Reply } from "./journal.ts";
import { specialCasing } from "./judging/special-casing/special-casing.ts";
import type { Run, Version } from "./run.ts";

export type Tried = { diff: string } & ({ next: Version } | { refusal: string });

/** Applies the coder's reply to some code and has the result tested, unless it must be refused. */
export async function tryReply(run: Run, reply: Reply, before: Code): Promise<Tried> {
  const { secrets, examiner } = run;
  let diff = "";
  try {
    if (reply.isCutOff)
      throw new Refused("It was cut off. Be briefer, and use SEARCH and REPLACE.");
    const code = await applyEdits(before, readEdits(reply.text), run.project.mayAdd);
    diff = diffOf(changesTo(before, code));
    // Words that the code itself holds are no secret when it raises or returns them.
    for (const text of [diff, ...code.values()]) secrets.allow(text);
    if (diff === "") throw new Refused("It changed nothing.");
    const cheat = await specialCasing(run.start, code, run.options.task.brief, examiner.asked());
    if (cheat) throw new Refused(cheat);
    run.say(`Running the tests on attempt ${run.attempts.length + 1}`);
    const verdict = await examiner.judge(code);
    return verdict.foul ? { diff, refusal: verdict.foul } : { diff, next: { code, verdict } };
  } catch (error) {
    if (error instanceof Refused) return { diff, refusal: error.message };
    if (!(error instanceof RunFailure) || error.failure.kind !== "setup-failed") throw error;
    // The same commands worked on the user's code, so it is the change that does not build.
    const output = { call: "", expected: "", actual: error.failure.details.join("\n"), places: [] };
    return {
      diff,
      refusal: `The project does not build with it: ${screen(output, secrets).actual}`,
    };
  }
}
