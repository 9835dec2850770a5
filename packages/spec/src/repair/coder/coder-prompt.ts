/** Nothing in this folder may import the criteria or the tests. A test beside it sees to that. */
import type { Brief, ScreenedFailure } from "@proctor/core";
import { EDIT_FORM, fenced } from "@proctor/models/edits";
import { briefSections, section } from "./brief-text.ts";
import type { ShownFile } from "./excerpts.ts";

const MOST_FAILURES = 8;
const MOST_DIFF = 3000;

declare const screened: unique symbol;
export type Screened = ScreenedFailure & { readonly [screened]: true };

export interface CoderView {
  brief: Brief;
  attempt: number;
  /** The interface says `export` either way, so an empty module needs to be told. */
  isCommonJs?: boolean;
  files: readonly ShownFile[];
  failures: readonly Screened[];
  /** What failed earlier in the run, and passes now. */
  mended: readonly Screened[];
  /** The coder's last change, where it was refused or else made no difference. */
  setback?: { diff: string; refusal?: string } | undefined;
}

const UNMOVED = "It was applied, and the same calls fail in the same way.";
const COMMON_JS = "Write the whole module, as CommonJS: with require and module.exports.";
const REFUSED = "It was refused, and the code is as it was.";

const CODER_INSTRUCTIONS = `You are a careful programmer. Change a module so that it meets its requirements, and so that each failing call gives what is expected.
Find the general rule behind the failures. Keep all other behaviour as it is.
A change is refused if it answers one particular input with a fixed result, detects that it is being tested, or looks at the stack, the environment or the tests.

First say in a sentence or two what is wrong. Then give each change in one of these two forms.

To change a few lines, copy them exactly from the file, with enough around them to be unique:

${EDIT_FORM}

Or write "FILE:" and the path on one line, and under it the whole new file in one code block.`;

export function coderPrompt(view: CoderView): { instructions: string; prompt: string } {
  const { brief, files, failures, mended, setback } = view;
  const more = failures.length - MOST_FAILURES;
  const failing = [
    ...failures.slice(0, MOST_FAILURES).map(failureText),
    ...(more > 0 ? [`There are ${more} more.`] : []),
  ];
  const kept = mended
    .slice(-MOST_FAILURES)
    .map((it) => `call: ${it.call}\nexpected: ${it.expected}`);
  const diff = setback?.diff ? `\n${fenced(setback.diff.slice(0, MOST_DIFF), "diff")}` : "";
  const why = setback?.refusal === undefined ? UNMOVED : `${REFUSED} ${setback.refusal}`;
  const isEmpty = files.every(({ text }) => text?.trim() === "");
  const anew = view.isCommonJs ? COMMON_JS : "Write the whole module.";
  const prompt = [
    ...briefSections(brief),
    ...section("Code", files.map((file) => fileText(file, brief)).join("\n\n")),
    ...section("Calls that pass now, and must go on passing", kept.join("\n\n")),
    ...section("Failing calls", failing.join("\n\n")),
    ...section("Your last reply", setback ? why + diff : ""),
    `Attempt ${view.attempt}. ${isEmpty ? anew : "Give your change."}`,
  ];
  return { instructions: CODER_INSTRUCTIONS, prompt: prompt.join("\n\n") };
}

/** The words of any prompt for this brief, which no secret could have put there. */
export function fixedWording(brief: Brief): string[] {
  const blank = { call: "", expected: "", actual: "", places: [] as string[] } as Screened;
  const files = [undefined, "", "_"].map((text) => ({ path: brief.path, text, isWhole: false }));
  const view = { brief, attempt: 1, failures: [blank], mended: [blank] };
  return [
    coderPrompt({ ...view, files, setback: { diff: "" } }),
    coderPrompt({ ...view, files: [], setback: { diff: "", refusal: "" } }),
  ].flatMap(({ instructions, prompt }) => [instructions, prompt, COMMON_JS]);
}

export function failureText({ call, expected, actual, places }: ScreenedFailure): string {
  const where = places.length > 0 ? `\nwhere: ${places.join(", ")}` : "";
  return `call: ${call.replaceAll("\n", "\n      ")}\nexpected: ${expected}\nactual: ${actual}${where}`;
}

export function fileText({ path, text, isWhole }: ShownFile, { language }: Brief): string {
  if (text === undefined) return `FILE: ${path} (not shown, since no failure names it)`;
  if (text.trim() === "") return `FILE: ${path} (still empty)`;
  const note = isWhole ? "" : " (in part, so use SEARCH and REPLACE)";
  return `FILE: ${path}${note}\n${fenced(text, language)}`;
}
