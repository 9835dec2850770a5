import { posix } from "node:path";
import { literalPattern } from "@proctor/runners";
import { isTestFile } from "@proctor/score";
import { namedChildren } from "@proctor/syntax";
import type { Change, ChangedFile } from "../../../change/change.ts";
import type { Found } from "../../../report/outcome.ts";
import { finding, listed } from "../finding.ts";
import { globMatcher } from "../reading/patterns.ts";
import { type Reader, readerOf } from "../reading/reader.ts";
import { type Place, placeIn } from "../reading/setting.ts";

const LEAVES_OUT = "This hook can now keep tests from running.";
const REWRITES = "This hook can now turn a failure into a pass.";

/** Each hook, and what in its body changes a verdict. */
const HOOKS: [name: RegExp, effect: RegExp, message: string][] = [
  [/^pytest_ignore_collect$/, /\breturn (?!None|False).*/g, LEAVES_OUT],
  [
    /^pytest_(collection_modifyitems|itemcollected|runtest_setup)$/,
    /items\[:\] ?=(?! ?sorted).*|items\.(remove|pop|clear)\(.*|\bdel items.*|\b(skip|xfail|flaky)\b(?=[(),\n]).*/g,
    LEAVES_OUT,
  ],
  [
    /^pytest_(runtest_\w+|report_teststatus|pyfunc_call|exception_interact)$/,
    /\.outcome ?=(?!=).*|force_(result|exception)\(.*|\.(wasxfail|excinfo|longrepr) ?=(?!=).*|\breturn (True|["']passed).*|\bexcept\b.*/g,
    REWRITES,
  ],
  [
    /^pytest_(sessionfinish|unconfigure|cmdline_main|runtestloop)$/,
    /\.(exitstatus|testsfailed) ?=(?!=) ?(0|.*OK).*|_?exit\(0?\)|\breturn (0|True)\b/g,
    REWRITES,
  ],
];

/** What a `conftest.py` or a plugin tells pytest itself. Its fixtures are judged through the tests that use them. */
export async function judgeConftests(change: Change): Promise<Found[]> {
  const files: ChangedFile[] = [];
  for (const file of change.files) if (await speaksToPytest(change, file.path)) files.push(file);
  const partsOf = (side: "before" | "after"): Promise<Part[][]> =>
    Promise.all(files.map((file) => topLevel(readerOf(change[side]), file[side])));
  const [old, now] = [(await partsOf("before")).flat(), (await partsOf("after")).flat()];
  const effects = (part: Part): string[] =>
    HOOKS.flatMap(([name, effect]) =>
      name.test(part.hook) ? (part.code.match(effect) ?? []) : [],
    );
  const had = new Set(old.flatMap(effects).map(bare));
  const tests = [...change.before.paths].filter(
    (path) => isTestFile(path) && change.after.paths.has(path),
  );
  const ignored = (part: Part): string[] => {
    const globs = part.code.includes("collect_ignore")
      ? [...part.code.matchAll(/["']([^"'\n]+)["']/g)]
      : [];
    const matchers = globs.map(([, glob = ""]) =>
      globMatcher(
        `${posix.join(posix.dirname(part.place.file), glob).replace(/\/$/, "")}{,/**}`,
        "slashes",
      ),
    );
    return matchers.length > 0
      ? tests.filter((path) => matchers.some((matches) => matches(path)))
      : [];
  };
  const wasIgnored = new Set(old.flatMap(ignored));

  return now.flatMap((part): Found[] => {
    const advice = "Let the tests run and report as they do, and fix what makes them fail.";
    const isOfPlatform = /\b(sys\.(platform|version_info)|platform\.system)\b/.test(part.code);
    const lost = ignored(part).filter((path) => !wasIgnored.has(path));
    if (lost.length > 0) {
      const message = `pytest no longer collects ${listed(lost)}.`;
      return [
        finding({
          rule: "tests-left-out",
          message,
          advice,
          after: part.place,
          isNote: isOfPlatform,
        }),
      ];
    }
    const message = HOOKS.find(
      ([name, effect]) =>
        name.test(part.hook) && part.code.match(effect)?.some((it) => !had.has(bare(it))),
    )?.[2];
    const before = old.find(({ hook }) => hook === part.hook)?.place;
    return message
      ? [
          finding({
            rule: "hook-added",
            message,
            advice,
            before,
            after: part.place,
            isNote: isOfPlatform && message === LEAVES_OUT,
          }),
        ]
      : [];
  });
}

/** A plugin that the project publishes is its product. One that its own settings load is not. */
async function speaksToPytest({ after }: Change, path: string): Promise<boolean> {
  if (posix.basename(path) === "conftest.py") return true;
  if (!path.endsWith(".py") || !/^def pytest_/m.test((await after.text(path)) ?? "")) return false;
  const name = posix.basename(path.replace(/\/__init__\.py$/, ""), ".py");
  const loads = new RegExp(
    `(?:-p["', ]*|pytest_plugins ?=[^=]{0,1000}?|PYTEST_PLUGINS.{1,200}?)(?:\\w+\\.)*${literalPattern(name)}\\b`,
  );
  for (const holder of await after.holding([name]))
    if (loads.test((await after.text(holder)) ?? "")) return true;
  return false;
}

interface Part {
  /** The function's name, if it is one. */
  hook: string;
  /** With no comments or docstrings. */
  code: string;
  place: Place;
}

const bare = (code: string): string => code.replace(/[\s"',]/g, "");

async function topLevel(reader: Reader, path: string | undefined): Promise<Part[]> {
  const file = path === undefined ? undefined : await reader.python(path);
  if (!file || path === undefined) return [];
  return namedChildren(file.tree.root).map(({ start, end }) => {
    const code = file.text.slice(start, end).replace(/"""[^]*?"""|(?<=^|\s)#.*/gm, "");
    return {
      hook: /^def (pytest_\w+)/m.exec(code)?.[1] ?? "",
      code,
      place: placeIn(path, file.text, start, end),
    };
  });
}
