import { RunFailure, shortList, shorten } from "@proctor/core";
import type { TestFailure } from "@proctor/runners";
import type { Workbench } from "../lanes/workbench.ts";

const LISTED_FAILURES = 10;
const MISSING_PACKAGE =
  /ModuleNotFoundError|pip install|Cannot find (module|package)|Failed to (resolve import|load url)/;

function commandOf({ directory, runner }: Workbench): string {
  return directory === "." ? runner.commandLine : `cd ${directory} && ${runner.commandLine}`;
}

type Failures = readonly Pick<TestFailure, "name" | "message">[];

/** A line for each message, so that one cause with many victims does not hide the others. */
function linesOf(failures: Failures): string[] {
  const namesOf = new Map<string, Set<string>>();
  for (const { name, message } of failures) {
    const text = shorten(message, 300);
    namesOf.set(text, (namesOf.get(text) ?? new Set<string>()).add(name));
  }
  return [...namesOf].flatMap(([text, [first, ...others]]) =>
    others.length > 2
      ? [`${first} and ${others.length} more: ${text}`]
      : [first, ...others].map((name) => `${name}: ${text}`),
  );
}

export function redBaseline(bench: Workbench, failures: Failures, log: string): RunFailure {
  const lines = linesOf(failures);
  const remedy = lines.some((line) => MISSING_PACKAGE.test(line))
    ? "Install what is missing, or set `install:` in proctor.yaml."
    : "Make them pass, then score again.";
  return new RunFailure({
    kind: "red-baseline",
    message: "Your tests fail before any fault is planted, so there is nothing to score.",
    details: shortList(lines, LISTED_FAILURES, (line) => line),
    advice: `${remedy} To see the same failure: ${commandOf(bench)}`,
    log,
  });
}

export function endlessTest(bench: Workbench, test: string | undefined, log: string): RunFailure {
  const subject = test === undefined ? "Loading the tests" : "A test";
  return new RunFailure({
    kind: "endless-test",
    message: `${subject} did not end within ${bench.testTimeoutMs / 1000} seconds, with no fault planted.`,
    details: test === undefined ? [] : [test],
    advice: `Make it end or, if it is only slow, raise \`score.testTimeout\` in proctor.yaml. To see it: ${commandOf(bench)}`,
    log,
  });
}

export function endlessSuite(bench: Workbench, log: string): RunFailure {
  return new RunFailure({
    kind: "endless-test",
    message: `Your tests did not end within ${bench.suiteTimeoutMs / 1000} seconds, with no fault planted.`,
    advice: `Make them end or, if they are only slow, raise \`score.testTimeout\` in proctor.yaml. To see it: ${commandOf(bench)}`,
    log,
  });
}

export function codeNeverLoaded(bench: Workbench): RunFailure {
  const paths = [...bench.files.keys()];
  return new RunFailure({
    kind: "code-never-loaded",
    message: "Your tests pass without running any of the code to be scored.",
    details: paths.slice(0, LISTED_FAILURES),
    advice:
      "If they import an installed or built copy of it, make them import the source (for Python: pip install -e .). Otherwise name the code that they test with `score.paths` in proctor.yaml.",
  });
}

export function noTests(details: string[]): RunFailure {
  return new RunFailure({
    kind: "no-tests",
    message: "No tests were found, so there is nothing to score.",
    details,
    advice:
      "Run Proctor where you run pytest, Vitest or Jest. For any other runner, set `test:` in proctor.yaml.",
  });
}
