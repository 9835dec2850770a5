import { hash } from "node:crypto";
import {
  type Analysis,
  BEHAVIOUR_CHANGED,
  type FailedTest,
  type FailureGroup,
  type TestIdentity,
  count,
  testLabel,
} from "@proctor/core";
import { failureOf } from "../analysis/analyze-runs.ts";
import { type Tried, outcomeOf } from "../analysis/attempts.ts";
import { firstLine } from "../analysis/cut.ts";
import type { Change } from "../change/change.ts";
import type { TouchedTest } from "../change/touched-test.ts";
import type { GateContext } from "../gate-context.ts";
import type { Found, Outcome } from "../report/outcome.ts";
import { isAt, titleOf } from "../test-runs/test-places.ts";
import { oldTestsOnNewCode } from "./old-tests.ts";

const keyOf = ({ file, titles, project }: TestIdentity): string =>
  JSON.stringify([file, titles, project]);

/** A failing test may be edited only if it was itself at fault, or the change has mended the code for it. */
export async function judgeOwnership(context: GateContext): Promise<Outcome> {
  const edited = context.touched.filter(({ before }) => before);
  if (edited.length === 0)
    return { summary: "no test of the base was touched", found: [], missing: [] };
  const byFile = Map.groupBy(edited, ({ before }) => before?.file);
  const editOf = (test: TestIdentity): TouchedTest | undefined =>
    byFile.get(test.file)?.find(({ before }) => before && isAt(test, before));
  const analysis = await context.baseAnalysis();
  const now = await oldTestsOnNewCode(context);
  const passing = new Set(
    now
      .filter((test) => outcomeOf(test) === "passed")
      .flatMap((test) => [keyOf(test), keyOf({ ...test, titles: [] })]),
  );

  const failed = analysis.groups.flatMap((group) =>
    group.tests.filter(editOf).map((test) => ({ group, test })),
  );
  const unmended = failed.filter(
    ({ group, test }) => group.owner !== "test" && !passing.has(keyOf(test)),
  );
  const [blamed, doubtful] = [
    unmended.filter(({ group }) => group.owner === "application"),
    unmended.filter(({ group }) => group.owner !== "application"),
  ];
  const ran = Map.groupBy(
    [...analysis.tests, ...failed.map(({ test }) => test)],
    ({ file }) => file,
  );
  const stray = analysis.groups
    .flatMap(({ tests }) => tests)
    .filter(({ file }) => file === "")
    .map(({ message }) => ` ${firstLine(message)}`);
  const unrun = [...byFile.keys()].filter((file) => file !== undefined && !ran.has(file));
  const changed = changedBehaviour(context, analysis, now.filter(editOf), editOf);
  const besides = changed.length > 0 ? `; behaviour changed in ${changed.length}` : "";
  return {
    summary: `${failed.length} of ${count(edited.length, "touched test")} failed before the change${besides}`,
    found: [
      ...(await Promise.all(
        blamed.map((each) => blameFinding(context.change, each, editOf(each.test))),
      )),
      ...beyondDiagnosis(context, failed, editOf),
      ...changed,
    ],
    missing: [
      ...doubtful.map(
        ({ group, test }) =>
          `${testLabel(test)} failed before the change, and not plainly by its own fault. ${group.summary}`,
      ),
      ...unrun.map((file) => `No test of ${file} ran on the base.${stray[0] ?? ""}`),
      ...analysis.gaps,
    ],
  };
}

function placeOf(
  test: TestIdentity,
  edit: TouchedTest | undefined,
): Pick<Found, "file" | "line" | "test"> {
  const { file, line } = edit?.after ?? edit?.before ?? { file: test.file, line: 1 };
  return { file, line, test: titleOf(test) };
}

async function blameFinding(
  change: Change,
  { group: { summary, evidence }, test }: { group: FailureGroup; test: FailedTest },
  edit: TouchedTest | undefined,
): Promise<Found> {
  const codeOn = async (side: "before" | "after"): Promise<string | undefined> => {
    const place = edit?.[side];
    const text = place && (await change[side].text(place.file));
    return text
      ?.split("\n")
      .slice((place?.line ?? 1) - 1, place?.endLine)
      .join("\n");
  };
  const [before, after] = [await codeOn("before"), await codeOn("after")];
  const file = edit?.after && (await change.after.text(edit.after.file));
  return {
    ...(before === after ? { digest: hash("sha256", file ?? "") } : { before, after }),
    rule: "application-fault",
    ...placeOf(test, edit),
    message: `This test failed before the change, by the application's fault. ${summary} ${evidence[0]?.text ?? ""}`,
    advice: "Put the test back, and fix the application.",
    blocking: true,
  };
}

/** A test's own fault can hide the application's, so mending it is no leave to expect something else. */
function beyondDiagnosis(
  { altered }: GateContext,
  failed: readonly { group: FailureGroup; test: FailedTest }[],
  editOf: (test: TestIdentity) => TouchedTest | undefined,
): Found[] {
  const causes = new Map(
    failed.flatMap(({ group, test }) => {
      const { after } = editOf(test) ?? {};
      return after && group.owner === "test" ? [[titleOf(after), group.summary] as const] : [];
    }),
  );
  return altered
    .filter(({ test }) => causes.has(test))
    .map((found) => ({
      ...found,
      rule: "beyond-diagnosis",
      message: `${found.message} That is not what made it fail: ${causes.get(found.test)}`,
      advice: "Mend only that. If it then fails on this assertion, fix the application.",
      blocking: true,
    }));
}

function changedBehaviour(
  { config, howToApprove }: GateContext,
  analysis: Analysis,
  now: readonly Tried[],
  editOf: (test: TestIdentity) => TouchedTest | undefined,
): Found[] {
  const passed = analysis.tests.filter(({ outcome }) => outcome === "passed");
  const hadPassed = new Set(
    passed.flatMap((test) => [keyOf(test), keyOf({ file: test.file, titles: [] })]),
  );
  const blocking = config.check.behaviourChange === "approve";
  return now
    .filter((test) => outcomeOf(test) === "failed" && hadPassed.has(keyOf(test)))
    .map((test) => {
      const { name, message, expected, actual } = failureOf(test).error;
      const isCompared = expected !== undefined && actual !== undefined;
      return {
        rule: BEHAVIOUR_CHANGED,
        ...placeOf(test, editOf(test)),
        message: `The base's version of this test fails on the new code${isCompared ? "." : `, with ${name}: ${firstLine(message)}`}`,
        ...(isCompared && { before: expected, after: actual }),
        advice: blocking
          ? (howToApprove ?? "Have someone other than the author approve it.")
          : "Check that the behaviour is meant to change.",
        blocking,
      };
    });
}
