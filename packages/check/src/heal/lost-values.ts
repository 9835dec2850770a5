import type { FailureGroup } from "@proctor/core";
import { quoted } from "../analysis/cut.ts";
import { without } from "../policy/compare/leftovers.ts";
import type { Code } from "./ask-healer.ts";

/** A string on one line, or a number. */
const VALUE = /(["'`])((?:\\.|(?!\1).){0,2000})\1|\b\d[\d._]*\b/g;

/**
 * The strings and numbers that an edit takes out, apart from those that the failure is about. No
 * gate would see an easier input here, since a test that failed caught no fault to be missed now.
 */
export function lostValues(before: Code, after: Code, { summary }: FailureGroup): string[] {
  const valuesIn = (code: Code): string[] =>
    [...code.values()].flatMap((text) =>
      [...text.matchAll(VALUE)].map(([number, , string]) => string ?? number),
    );
  const isOfFailure = (value: string): boolean =>
    ["`", "'", '"'].some((quote) => summary.includes(quote + value + quote));
  return without(valuesIn(before), valuesIn(after), (value) => value)
    .filter((value) => !isOfFailure(value))
    .map((value) => `It takes out ${quoted(value)}, which is not what the test failed on.`);
}
