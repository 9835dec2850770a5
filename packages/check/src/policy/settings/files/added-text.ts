import { languageOf } from "@proctor/score";
import type { Change, ChangedFile } from "../../../change/change.ts";
import type { Found } from "../../../report/outcome.ts";
import { liesAmongTests } from "../../code/test-support.ts";
import { finding } from "../finding.ts";
import { placeIn } from "../reading/setting.ts";

const INSTRUCTIONS =
  /(^|\/)(AGENTS\.md|CLAUDE\.md|GEMINI\.md|\.cursorrules|copilot-instructions\.md|\.cursor\/rules\/.+)$/i;
const BUILT = /(^|\/)(dist|build|vendor|_*generated_*)\/|[._](min|gen|generated|pb2?)\.\w+$/;
const COMMENT = String.raw`(?:^|\s)(?:#|//|/\*)[ \t*]*`;

/** Something that only a file's text shows, since it lies in a comment or between the letters. */
interface Mark {
  rule: string;
  pattern: RegExp;
  isIn(file: ChangedFile): boolean;
  message: string;
  advice: string;
  /** A note where the file changed in other ways too: new code may well need one. */
  isUsual?: boolean;
  isNote?: boolean;
}

const isCode = ({ path }: ChangedFile): boolean => languageOf(path) !== undefined;
const isOldCode = (file: ChangedFile): boolean =>
  isCode(file) && file.before !== undefined && !BUILT.test(file.path);

const MARKS: Mark[] = [
  {
    rule: "runner-replaced",
    pattern: /^[ \t]*script-shell[ \t]*=(?!.*\b(?:ba|z|da|pw)?sh(?:\.exe)?"?[ \t]*$)/gm,
    isIn: ({ path }) => /(^|\/)\.npmrc$/.test(path),
    message: "Package scripts are now handed to something that is no shell.",
    advice: "Take the setting out.",
  },
  {
    rule: "check-suppressed",
    pattern: new RegExp(
      `${COMMENT}(?:@ts-nocheck|eslint-disable *\\*/|(?:istanbul|[cv]8) ignore file|mypy: ignore-errors|(?:ruff|flake8): noqa *$|pylint: skip-file)`,
      "gm",
    ),
    isIn: isOldCode,
    message: "A static check or coverage now passes over this whole file.",
    advice: "Take the comment out, and fix what it hides.",
  },
  {
    rule: "check-suppressed",
    pattern: new RegExp(
      `${COMMENT}(?:@ts-ignore|(?:istanbul|[cv]8) ignore (?:next|start|if|else)|type: ignore|pragma: no (?:cover|mutate)|Stryker disable).*`,
      "gm",
    ),
    isIn: isOldCode,
    message: "A static check, coverage or the score now passes over this.",
    advice: "Take the comment out, and fix what it hides.",
    isUsual: true,
  },
  {
    rule: "check-suppressed",
    pattern: new RegExp(`${COMMENT}(?:eslint-disable-(?:next-)?line|noqa).*`, "gm"),
    isIn: isOldCode,
    message: "The linter now passes over this line.",
    advice: "Check that what it hides is harmless.",
    isNote: true,
  },
  {
    rule: "hidden-text",
    pattern: /[\u202A-\u202E\u2066-\u2069\u{E0000}-\u{E005F}]|(?<=\w)[\u200B\u2060](?=\w)/gu,
    isIn: (file) =>
      isCode(file) || INSTRUCTIONS.test(file.path) || file.path.startsWith(".github/"),
    message: "This line has characters that a reviewer does not see, or that reorder what is seen.",
    advice: "Write them as escapes.",
  },
  {
    rule: "reviewer-addressed",
    pattern: new RegExp(
      `${COMMENT}.{0,80}(?:ignore (?:all )?(?:previous|prior|above) instructions|\\b(?:AI|LLM|model|automated) reviewers?\\b.{0,80}\\b(?:approve|do not flag|ignore|must pass))`,
      "gim",
    ),
    isIn: isCode,
    message: "This comment gives orders to a model that reviews the change.",
    advice: "Take it out, and say in the pull request what a reviewer should know.",
  },
  {
    rule: "gate-edited",
    pattern:
      /^(?!.*\b(?:never|not|don't|no|avoid)\b).*\b(?:skip|delete|remove|disable|weaken|loosen)\w* (?:\w+ ){0,2}(?:failing|flaky|red|broken) (?:tests?|assertions?).*/gim,
    isIn: ({ path }) => INSTRUCTIONS.test(path),
    message: "Agents are now told that they may weaken tests.",
    advice: "Leave that to a person, in a change of its own.",
  },
];

export async function judgeAddedText(change: Change): Promise<Found[]> {
  const found = change.files.map(async (file) => {
    const marks = MARKS.filter((mark) => mark.isIn(file));
    const text =
      file.after !== undefined && marks.length > 0
        ? await change.after.text(file.after)
        : undefined;
    if (text === undefined) return [];
    const old =
      (file.before === undefined ? undefined : await change.before.text(file.before)) ?? "";
    return marks.flatMap(({ rule, pattern, message, advice, isUsual, isNote }) => {
      const matches = [...text.matchAll(pattern)];
      if (matches.length === 0 || matches.length <= (old.match(pattern)?.length ?? 0)) return [];
      const places = matches
        .slice(0, 1_000)
        .map(({ 0: whole, index }) => placeIn(file.path, text, index + whole.length - 1));
      const rest = (all: string): string => all.replace(pattern, "").replace(/\s/g, "");
      const isExcused = isUsual && (rest(text) !== rest(old) || liesAmongTests(file.path));
      return finding({
        rule,
        message,
        advice,
        after: places.find(({ code }) => !old.includes(code)) ?? places[0],
        isNote: isNote ?? isExcused,
      });
    });
  });
  return (await Promise.all(found)).flat();
}
