import { posix } from "node:path";
import { isPlaywrightConfig, isSideFolder, isWithin, playwright } from "@proctor/runners";
import { type Suite, languageOf } from "@proctor/score";
import { z } from "zod";
import { relativeCandidates } from "../policy/code/resolve-import.ts";

export type ReadText = (path: string) => Promise<string | undefined>;

/** Names a suite on either side of a change, and across a sandbox's wall. */
export const suiteKeySchema = z.object({
  runner: z.string().max(100),
  directory: z.string().max(2_000),
});
export type SuiteKey = z.infer<typeof suiteKeySchema>;

const PLAYWRIGHT = /["'](@playwright\/(test|experimental-ct-\w+)|playwright\/test)["']/;
const UNIT_RUNNER = /["'](vitest|@jest\/globals)["']/;
/** An import or a require that binds `test`, with where it comes from. */
const TEST_IMPORT = /\btest\b[^;"'()]{0,300}?(?:\bfrom\s*|\brequire\(\s*)["']([^"'\n]+)["']/g;
const MOST_HOPS = 4;

export function keyOf({ runner, directory }: Suite): SuiteKey {
  return { runner: runner.name, directory };
}

export function isSuite(suite: Suite, { runner, directory }: SuiteKey): boolean {
  return suite.runner.name === runner && suite.directory === directory;
}

export function isPlaywright(suite: Suite): boolean {
  return suite.runner.name === "playwright";
}

/** Where its runner is started. */
export function homeOf(suite: Suite): string {
  return suite.home ?? suite.directory;
}

/** A score's suites, with the Playwright configs that it passes over, such as one in `e2e/`. */
export function testSuites(scored: readonly Suite[], files: readonly string[]): Suite[] {
  const known = new Set(scored.filter(isPlaywright).map(homeOf));
  const homes = new Set(files.filter(isPlaywrightConfig).map((file) => posix.dirname(file)));
  const others = [...homes]
    .filter((home) => !known.has(home) && (home === "." || !home.split("/").some(isSideFolder)))
    .map((directory) => ({ runner: playwright(), directory, projects: [] }));
  return [...scored, ...others].map((suite) => ({ ...suite, isFallback: false }));
}

/** Each test file goes to the innermost suite that can run it. One that none can is left out. */
export async function filesBySuite(
  suites: readonly Suite[],
  files: readonly string[],
  read: ReadText,
): Promise<Map<Suite, string[]>> {
  const innermostFirst = suites.toSorted((a, b) => depthOf(b) - depthOf(a));
  const groups = new Map<Suite, string[]>();
  for (const file of files) {
    const language = languageOf(file);
    const around = innermostFirst.filter(
      (suite) =>
        language && suite.runner.languages.includes(language) && isWithin(file, homeOf(suite)),
    );
    const [browser, unit] = [around.find(isPlaywright), around.find((it) => !isPlaywright(it))];
    const inBrowser = browser && (!unit || (await usesPlaywright(file, read, MOST_HOPS)));
    const suite = inBrowser ? browser : unit;
    if (suite) groups.set(suite, [...(groups.get(suite) ?? []), file]);
  }
  return groups;
}

/** Follows `test` to where it comes from, since fixtures pass it on. */
async function usesPlaywright(file: string, read: ReadText, hops: number): Promise<boolean> {
  const text = (await read(file)) ?? "";
  if (UNIT_RUNNER.test(text)) return false;
  if (PLAYWRIGHT.test(text)) return true;
  const [, source] = [...text.matchAll(TEST_IMPORT)][0] ?? [];
  if (!source || hops === 0) return false;
  // Behind an alias, it is told by the fixtures that only Playwright has.
  if (!source.startsWith(".")) return /\(\s*\{[^{}]{0,200}\b(page|browser|request)\b/.test(text);
  for (const path of relativeCandidates(source, file)) {
    if ((await read(path)) !== undefined) return usesPlaywright(path, read, hops - 1);
  }
  return false;
}

function depthOf(suite: Suite): number {
  return homeOf(suite) === "." ? 0 : homeOf(suite).length;
}
