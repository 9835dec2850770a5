import { shorten } from "@proctor/core";
import type { Lanes } from "../lanes/with-lanes.ts";
import type { Workbench } from "../lanes/workbench.ts";
import { endlessSuite, redBaseline } from "./baseline-failures.ts";
import { filesOf } from "./flaky-tests.ts";
import type { RedGroup } from "./survey-group.ts";

const MOST_FILES = 10;
const ERROR_LINE = /\b\w*Error: .+/;

/** The tests pass only in a new process, so every fault needs one. */
export interface ColdBaseline {
  kind: "cold";
  ms: number;
  flaky: boolean;
  /** What went wrong in the warm runner, where it said. */
  cause: string | undefined;
}

/** Only the ordinary command can call the tests red: the warm runner itself may be what they mind. */
export async function coldBaseline(
  bench: Workbench,
  lanes: Lanes,
  red: RedGroup[],
): Promise<ColdBaseline> {
  const cause = causeOf(red[0], lanes.first.output());
  await lanes.each((lane) => lane.close());
  let result = await lanes.first.runCold([], bench.suiteTimeoutMs);
  // Red groups have had their reruns already.
  const flaky = result.ending === "failed" && red.length === 0;
  if (flaky) result = await lanes.first.runCold([], bench.suiteTimeoutMs);
  if (result.ending === "passed") return { kind: "cold", ms: result.ms, flaky, cause };
  if (result.ending === "deadline" && red.length === 0) throw endlessSuite(bench, result.output);
  throw redBaseline(
    bench,
    red.flatMap((group) => group.failures),
    result.output,
  );
}

function causeOf(red: RedGroup | undefined, outputAtStart: string): string | undefined {
  const [failure] = red?.failures ?? [];
  const cause = failure
    ? `${failure.name}: ${failure.message}`
    : ERROR_LINE.exec(red?.output ?? outputAtStart)?.[0];
  return cause && shorten(cause.split("\n", 1).join(), 200);
}

/** Throws if the failing tests' files fail under the ordinary command too, which spares a slow suite's others. */
export async function refuseRedFiles(
  bench: Workbench,
  lanes: Lanes,
  red: RedGroup[],
): Promise<void> {
  const testPaths = red
    .flatMap(({ result, failures }) =>
      filesOf(
        result,
        failures.flatMap(({ key }) => key ?? []),
      ),
    )
    .slice(0, MOST_FILES);
  if (testPaths.length === 0) return;
  const { ending, output } = await lanes.first.runCold([], bench.suiteTimeoutMs, { testPaths });
  if (ending === "failed")
    throw redBaseline(
      bench,
      red.flatMap((group) => group.failures),
      output,
    );
}
