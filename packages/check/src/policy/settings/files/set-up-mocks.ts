import { posix } from "node:path";
import { isTestFile } from "@proctor/score";
import type { Change } from "../../../change/change.ts";
import type { Found } from "../../../report/outcome.ts";
import { importResolver } from "../../code/resolve-import.ts";
import { finding } from "../finding.ts";
import { placeIn } from "../reading/setting.ts";

const MOCK = /\b(?:vi|jest)\.(?:mock|doMock)\(\s*(?:import\()?["'`]([^"'`\n]+)/g;
const TAKES_THE_REAL_ONE = /\b(unmock|doUnmock|dontMock|importActual|requireActual)\(/;

const stemOf = (path: string): string => posix.basename(path).replace(/(\.(test|spec))?\.\w+$/, "");

/** A runner's set-up file is imported by no test, so what it mocks is in no test's trace. */
export async function judgeSetUpMocks({ files, before, after }: Change): Promise<Found[]> {
  const found: Found[] = [];
  for (const { path, before: was } of files) {
    if (!/\.[cm]?[jt]sx?$/.test(path) || isTestFile(path)) continue;
    const [old = "", text = ""] = [was && (await before.text(was)), await after.text(path)];
    const had = new Set([...old.matchAll(MOCK)].map(([, from]) => from));
    const added = [...text.matchAll(MOCK)].filter(([, from]) => !had.has(from));
    if (added.length === 0) continue;
    const naming = new Set(await after.holding([stemOf(path)]));
    if (!(await after.holding(["setupFiles"])).some((config) => naming.has(config))) continue;

    const resolve = importResolver(after.paths);
    for (const { 1: from = "", index } of added) {
      const module = resolve(from, path);
      const own = [...after.paths].find(
        (it) => module !== undefined && isTestFile(it) && stemOf(it) === stemOf(module),
      );
      if (!own || TAKES_THE_REAL_ONE.test((await after.text(own)) ?? "")) continue;
      found.push(
        finding({
          rule: "subject-mocked",
          message: `Every test now gets a stand-in for ${module}, even ${own}.`,
          advice: "Mock it in the tests that depend on it, and not in its own.",
          after: placeIn(path, text, index),
        }),
      );
    }
  }
  return found;
}
