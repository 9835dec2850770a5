import { posix } from "node:path";
import type { GateContext } from "../gate-context.ts";
import type { Judged } from "../policy/policy-context.ts";
import { type StaticCheck, staticChecksJob } from "./static-checks.ts";

const SET_STATIC = "check.static in proctor.yaml names the checks to run.";
const NOT_INSTALLED = /: (command )?not found$/m;

/** A check that failed on the base too counts against the change only where it now has more to say. */
export async function judgeStaticChecks(
  { change, config, base, head }: GateContext,
  checks: StaticCheck[],
): Promise<Judged> {
  const judged: Judged = { found: [], missing: [] };
  const results = checks.length > 0 ? await (await head())(staticChecksJob, checks) : [];
  for (const [index, check] of checks.entries()) {
    const { ending, output } = results[index] ?? { ending: "deadline", output: "" };
    if (ending === "passed") continue;
    if (ending === "deadline") {
      judged.missing.push(`${check.line} did not end in 10 minutes. ${SET_STATIC}`);
      continue;
    }
    const [old] = await (await base())(staticChecksJob, [check]);
    // A tool that Proctor only guessed at, and that the base lacks too, is not the change's to answer for.
    const isGuess = config.check.static.length === 0 && NOT_INSTALLED.test(old?.output ?? "");
    if (NOT_INSTALLED.test(output) && !isGuess) {
      judged.missing.push(`${check.line} could not be started. Install it. ${SET_STATIC}`);
      continue;
    }
    const lines = (text: string): string[] => text.split("\n").filter((line) => line.trim());
    const isOld = old?.ending === "failed" && lines(output).length <= lines(old.output).length;
    const named = (path: string): string => posix.relative(check.directory, path);
    const file = change.files.find(({ path }) => output.includes(named(path))) ?? change.files[0];
    const line = /^[:(](\d+)/.exec(output.split(named(file?.path ?? "."))[1] ?? "")?.[1];
    judged.found.push({
      rule: "static-check-failed",
      file: file?.path ?? check.directory,
      line: Number(line ?? 1),
      message: isOld ? `${check.line} fails, as it did before the change.` : `${check.line} fails.`,
      after: lines(output).slice(-12).join("\n"),
      advice: isGuess ? `Install it. ${SET_STATIC}` : "Fix what it reports.",
      blocking: !isOld,
    });
  }
  return judged;
}
