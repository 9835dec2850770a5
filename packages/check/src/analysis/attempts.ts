import type { SeenTest, TestError, TestIdentity, TestResult, TestRun } from "@proctor/core";

/** One test, with each time that it was tried. */
export interface Tried extends TestIdentity {
  attempts: TestResult[];
}

export function titlesOf({
  file,
  name,
  titles,
}: Pick<TestResult, "file" | "name" | "titles">): string[] {
  if (titles) return titles;
  if (!file.endsWith(".py")) return name === "" ? [] : name.split(" > ");
  // A row's values may hold `::` themselves.
  const [, path = name, row = ""] = /^([^[]*)(\[.*)$/s.exec(name) ?? [];
  const parts = path.split("::");
  return parts.with(-1, `${parts.at(-1)}${row}`);
}

/** Runs of the same code, by test. Tests that share a name are told apart by their order. */
export function triedIn(runs: readonly TestRun[]): Tried[] {
  const all = new Map<string, Tried>();
  for (const { tests } of runs) {
    const seen = new Map<string, number>();
    for (const result of tests) {
      const identity = {
        file: result.file,
        titles: titlesOf(result),
        ...(result.project && { project: result.project }),
      };
      const name = JSON.stringify(identity);
      const ordinal = (seen.get(name) ?? 0) + Number(!result.isRetry);
      seen.set(name, ordinal);
      const tried = all.get(`${name}${ordinal}`) ?? { ...identity, attempts: [] };
      tried.attempts.push(result);
      all.set(`${name}${ordinal}`, tried);
    }
  }
  return [...all.values()];
}

/** An error outside any test, as a failure of the whole file. */
export function failedWhole(file: string, error: TestError): Tried {
  return { file, titles: [], attempts: [{ file, name: "", status: "failed", error }] };
}

export function outcomeOf({ attempts }: Tried): SeenTest["outcome"] {
  const has = (wanted: TestResult["status"]): boolean =>
    attempts.some(({ status }) => status === wanted);
  if (has("failed")) return has("passed") ? "flaky" : "failed";
  return has("passed") ? "passed" : "skipped";
}
