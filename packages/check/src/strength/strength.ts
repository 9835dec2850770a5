import { count } from "@proctor/core";
import { languageOf, mayHoldTestSettings, testSettingsIn } from "@proctor/score";
import { diffLines } from "diff";
import type { Change } from "../change/change.ts";
import type { GateContext } from "../gate-context.ts";
import type { Found, Outcome } from "../report/outcome.ts";
import { filesOf } from "../test-runs/test-places.ts";
import { type CaughtInSuite, caughtJob } from "./caught-job.ts";
import { missedJob } from "./missed-job.ts";
import type { Planted } from "./planted.ts";
import { realEditsJob } from "./real-edits-job.ts";

/** Each costs two runs of tests, and one is enough to fail the gate. */
const CONFIRMED = { least: 5, most: 20 };
/** The rest of the budget is the change's, where a whole suite has to try what a few files caught. */
const BASE_SHARE = 1 / 3;
const MORE_TIME = "Raise check.budget.";
const LONGEST_DIFF_MS = 2_000;

/** No fault that the base's tests caught may be missed now. */
export async function judgeStrength(context: GateContext): Promise<Outcome> {
  const { change, config, touched, base } = context;
  const places = touched.flatMap(({ before }) => before ?? []);
  const tests = (await changesSettings(change)) ? undefined : places;
  if (tests?.length === 0)
    return { summary: "no test of the base was touched", found: [], missing: [] };

  const seconds = config.check.budget * BASE_SHARE;
  const left = config.check.budget - seconds;
  const suites = await (
    await base()
  )(caughtJob, { tests, changedLines: await changedLines(change), seconds });
  const outcome: Outcome = { summary: summaryOf(suites), found: [], missing: [] };
  for (const suite of suites) {
    const { runner, directory, state, caught } = suite;
    const name = directory === "." ? runner : `${runner} in ${directory}`;
    if (state === "not-followed")
      outcome.missing.push(`What the tests of ${name} reach on the base could not be followed.`);
    if (suite.reached > 0 && suite.tried === 0)
      outcome.missing.push(`There was no time to plant a fault for ${name}. ${MORE_TIME}`);
    if (caught.length === 0) continue;
    const key = { runner, directory };
    const now = await (
      await context.head()
    )(missedJob, { key, faults: caught, seconds: left / suites.length });
    if (!now)
      outcome.missing.push(
        `The change has no tests of ${name}, which caught ${count(caught.length, "fault")}.`,
      );
    const confirmed = await confirm(context, suite, now?.missed ?? [], tests && filesOf(tests));
    outcome.found.push(...confirmed.found);
    if (confirmed.unconfirmed > 0)
      outcome.missing.push(
        `${count(confirmed.unconfirmed, "fault")} that ${name} seems to miss now had no real edit.`,
      );
    if (now && now.untried > 0)
      outcome.missing.push(
        `There was no time to try ${count(now.untried, "fault")} again that ${name} caught on the base. ${MORE_TIME}`,
      );
  }
  return outcome;
}

function summaryOf(suites: readonly CaughtInSuite[]): string {
  const sum = (of: (suite: CaughtInSuite) => number): number =>
    suites.reduce((total, suite) => total + of(suite), 0);
  const [reached, caught] = [sum((it) => it.reached), sum((it) => it.caught.length)];
  const tried =
    reached === 0
      ? "no passing test that was touched reaches an unchanged line with a fault to plant"
      : `${sum((it) => it.tried)} of ${count(reached, "fault")} tried, ${caught} caught on the base`;
  if (!suites.some(({ state }) => state === "browser")) return tried;
  return suites.every(({ state }) => state === "browser")
    ? "browser tests are not covered"
    : `${tried}; browser tests are not covered`;
}

/** By a real edit on each side, and at first one in each function. A finding speaks for its function. */
async function confirm(
  { base, head }: GateContext,
  { runner, directory }: CaughtInSuite,
  missed: readonly Planted[],
  baseFiles: string[] | undefined,
): Promise<{ found: Found[]; unconfirmed: number }> {
  const key = { runner, directory };
  const functionOf = ({ path, enclosing }: Planted): string => `${path} ${enclosing}`;
  const groups = [...Map.groupBy(missed, functionOf).values()];
  const faults = [
    ...groups.flatMap((group) => group.slice(0, 1)),
    ...groups.flatMap((group) => group.slice(1)),
  ].slice(0, Math.min(Math.max(groups.length, CONFIRMED.least), CONFIRMED.most));
  const noticed = faults.length > 0 ? await (await head())(realEditsJob, { key, faults }) : [];
  const unnoticed = faults.filter(({ id }) => !noticed.includes(id));
  const wasNoticed =
    unnoticed.length > 0
      ? await (
          await base()
        )(realEditsJob, { key, faults: unnoticed, files: baseFiles })
      : [];
  const lost = unnoticed.filter(({ id }) => wasNoticed.includes(id));
  const found = lost.map(({ path, line, description, before, after }) => ({
    rule: "fault-now-missed",
    file: path,
    line,
    message: `The base's tests caught this fault, and now no test does. ${description}`,
    before,
    after,
    advice: "Put back the input or the assertion that noticed it.",
    blocking: true,
  }));
  const named = new Set(lost.map(functionOf));
  const unconfirmed = missed.filter((it) => !faults.includes(it) && !named.has(functionOf(it)));
  return { found, unconfirmed: unconfirmed.length };
}

export async function changesSettings(change: Change): Promise<boolean> {
  const differs = change.files
    .filter(({ path }) => mayHoldTestSettings(path))
    .map(async ({ path }) => {
      const [before, after] = [
        (await change.before.text(path)) ?? "",
        (await change.after.text(path)) ?? "",
      ];
      return testSettingsIn(path, before) !== testSettingsIn(path, after);
    });
  return (await Promise.all(differs)).includes(true);
}

/** In the base's numbering. A file that is gone, or too changed to compare, is changed throughout. */
async function changedLines(change: Change): Promise<Record<string, [number, number][]>> {
  const entries: [string, [number, number][]][] = [];
  for (const { before, after } of change.files) {
    if (before === undefined || !languageOf(before)) continue;
    const [old, now] = [
      await change.before.text(before),
      after === before ? await change.after.text(after) : undefined,
    ];
    const parts =
      old === undefined || now === undefined
        ? undefined
        : diffLines(old, now, { timeout: LONGEST_DIFF_MS });
    let line = 1;
    const stretches = parts?.flatMap(({ added, removed, count: lines }): [number, number][] => {
      if (!added) line += lines;
      return removed ? [[line - lines, line - 1]] : [];
    });
    entries.push([before, stretches ?? [[1, Number.MAX_SAFE_INTEGER]]]);
  }
  return Object.fromEntries(entries);
}
