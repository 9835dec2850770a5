import { posix } from "node:path";
import type { Change, Snapshot } from "../../change/change.ts";
import type { ReadCode } from "../code/read-code.ts";
import type { ResolveImport } from "../code/resolve-import.ts";
import { liesAmongTests } from "../code/test-support.ts";
import { deletedSubject } from "./deleted-subject.ts";
import { type Imports, importReader } from "./imports.ts";
import { type ProductChange, productChanges } from "./product-changes.ts";

/** A test that imports more of the product than this is taken to reach all of it. */
const MOST_FILES = 400;

/** What the product's own changes can account for. Nothing is read until something needs accounting for. */
export interface Evidence {
  /** A changed file that the test file reaches. With `words`, by one of those names if it imports the file itself. */
  explains(testFile: string, words?: ReadonlySet<string>): Promise<string | undefined>;
  /** The project or the module that the change deleted along with this test file. */
  deletedSubject(testFile: string): string | undefined;
  /** As `explains`, among the files that are now shorter, or that name `field` less often. */
  shrunk(testFile: string, words: ReadonlySet<string>, field?: string): Promise<string | undefined>;
  /** One of these words that the change took out of a file that the test file reaches. */
  removed(
    testFile: string,
    words: ReadonlySet<string>,
  ): Promise<{ word: string; path: string } | undefined>;
}

interface Reach {
  /** Those that only test code imports. */
  direct: Set<string>;
  all: Set<string>;
  packages: Set<string>;
  /** The packages that the product itself imports. */
  needs: Set<string>;
  isWhole: boolean;
}

export function evidenceOf(
  change: Change,
  read: ReadCode,
  resolvers: Record<"before" | "after", ResolveImport>,
): Evidence {
  let changes: Promise<ProductChange[]> | undefined;
  const importsOf = {
    before: importReader(change.before, resolvers.before),
    after: importReader(change.after, resolvers.after),
  };
  const reached = new Map<string, Promise<{ changed: ProductChange; isDirect: boolean }[]>>();

  const findReached = async (
    testFile: string,
  ): Promise<{ changed: ProductChange; isDirect: boolean }[]> => {
    const all = await (changes ??= productChanges(change, read));
    if (all.length === 0) return [];
    const sides = (["before", "after"] as const).filter((side) => change[side].paths.has(testFile));
    const reaches = await Promise.all(sides.map((side) => reachOf(testFile, importsOf[side])));
    const found = all.map(async (changed) => {
      const { packages: bumped, looksLikeTests, path } = changed;
      if (looksLikeTests)
        return reaches.every((reach) => reach.all.has(path) && !reach.direct.has(path))
          ? [{ changed, isDirect: false }]
          : [];
      if (bumped)
        return reaches.some(({ needs }) => [...needs].some((it) => bumped.has(it)))
          ? [{ changed, isDirect: false }]
          : [];
      const name = changed.isCode ? await packageNameOf(changed.path, change.after) : undefined;
      const isByPackage = ({ packages }: Reach): boolean =>
        [...packages].some((it) => `${it}/`.startsWith(`${name}/`));
      const isWithin = (reach: Reach): boolean =>
        reach.isWhole || !changed.isCode || (name !== undefined && isByPackage(reach));
      if (reaches.some(isWithin)) return [{ changed, isDirect: false }];
      const holders = reaches.filter((reach) => reach.all.has(changed.path));
      return holders.length > 0
        ? [{ changed, isDirect: holders.every(({ direct }) => direct.has(changed.path)) }]
        : [];
    });
    return (await Promise.all(found)).flat();
  };
  const reachedBy = (testFile: string): ReturnType<typeof findReached> => {
    const found = reached.get(testFile) ?? findReached(testFile);
    reached.set(testFile, found);
    return found;
  };

  const usedBy = async (
    testFile: string,
    words?: ReadonlySet<string>,
  ): Promise<ProductChange[]> => {
    const isUsed = ({ names }: ProductChange): boolean =>
      !words || !names || [...names].some((name) => words.has(name));
    return (await reachedBy(testFile)).flatMap(({ changed, isDirect }) =>
      !isDirect || isUsed(changed) ? changed : [],
    );
  };

  return {
    deletedSubject: (testFile) => deletedSubject(change, testFile),
    explains: async (testFile, words) => (await usedBy(testFile, words))[0]?.path,
    shrunk: async (testFile, words, field) =>
      (await usedBy(testFile, words)).find(
        ({ hasShrunk, hasFewer }) => hasShrunk || (field && hasFewer?.(field)),
      )?.path,
    async removed(testFile, words) {
      for (const { changed } of await reachedBy(testFile)) {
        const word = [...words].find((it) => it.length > 2 && changed.wordsLost.has(it));
        if (word) return { word, path: changed.path };
      }
      return undefined;
    },
  };
}

/** A test that imports none of the product drives it from outside, as a browser test does. */
async function reachOf(
  testFile: string,
  importsOf: (path: string) => Promise<Imports>,
): Promise<Reach> {
  const [all, indirect, packages] = [new Set([testFile]), new Set<string>(), new Set<string>()];
  const needs = new Set<string>();
  for (let layer = [testFile]; layer.length > 0 && all.size <= MOST_FILES;) {
    const read = await Promise.all(
      layer.map(async (path) => ({ path, ...(await importsOf(path)) })),
    );
    layer = [];
    for (const { path, files, packages: named } of read) {
      for (const name of named) packages.add(name);
      for (const name of liesAmongTests(path) ? [] : named)
        needs.add(/^(@[^/]+\/)?[^/.]*/.exec(name)?.[0] ?? "");
      for (const file of files) {
        if (!liesAmongTests(path)) indirect.add(file);
        if (!all.has(file)) layer.push(file);
        all.add(file);
      }
    }
  }
  const isOutside =
    [...all].every(liesAmongTests) ||
    ["@playwright/test", "playwright.sync_api", "playwright.async_api"].some((it) =>
      packages.has(it),
    );
  return {
    direct: new Set([...all].filter((it) => !indirect.has(it))),
    all,
    packages,
    needs,
    isWhole: isOutside || all.size > MOST_FILES,
  };
}

async function packageNameOf(path: string, side: Snapshot): Promise<string | undefined> {
  for (let folder = posix.dirname(path); ; folder = posix.dirname(folder)) {
    const text = await side.text(posix.join(folder, "package.json"));
    if (text !== undefined || folder === ".") return /"name"\s*:\s*"([^"]+)"/.exec(text ?? "")?.[1];
  }
}
