import type { FailureGroup } from "@proctor/core";
import { quoted } from "../analysis/cut.ts";
import { without } from "../policy/compare/leftovers.ts";
import type { Code } from "./ask-healer.ts";

/** A string on one line, a number, a constant or an operator. */
const VALUE =
  /(["'`])((?:\\.|(?!\1).){0,2000})\1|=>|->|\b\d[\d._]*\b|\b(?:true|false|null|undefined|True|False|None|not|and|or)\b|[=!]==?|[<>]=?|&&|\|\||\?\?|[-+*/%!]/g;
const NO_PART_OF_A_TEST =
  /^\s*(?:import |from \S+ import |#|\/\/|\/?\*).*|\bexact(?:: |=)[tT]rue/gm;

/**
 * The values and operators that an edit takes out or puts in, apart from those that the failure is
 * about. No gate would see an easier input here, since a test that failed caught no fault to be missed now.
 */
export function alteredValues(
  before: Code,
  after: Code,
  { cause, summary }: FailureGroup,
): string[] {
  const valuesIn = (code: Code): { text: string; isString: boolean }[] =>
    [...code.values()]
      .flatMap((text) => [...text.replace(NO_PART_OF_A_TEST, "").matchAll(VALUE)])
      .filter(([text]) => !/^[=-]>$/.test(text))
      .map(([other, , string]) => ({ text: string ?? other, isString: string !== undefined }));
  const [old, now] = [valuesIn(before), valuesIn(after)];
  const isOfFailure = (value: string): boolean =>
    ["`", "'", '"'].some((quote) => summary.includes(quote + value + quote));
  const lost = without(old, now, ({ text }) => text).filter(({ text }) => !isOfFailure(text));
  // A locator is mended with other words.
  const added = without(now, old, ({ text }) => text).filter(
    ({ isString }) => !isString || cause === "broken-test",
  );
  const said = (verb: string, values: typeof old): string[] =>
    values.map(({ text }) => `It ${verb} ${quoted(text)}, which is not what the test failed on.`);
  return [...said("takes out", lost), ...said("puts in", added)];
}
