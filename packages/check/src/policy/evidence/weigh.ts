import type { Found } from "../../report/outcome.ts";
import { excerpt, lineOf, siteKey } from "../code/site.ts";
import { readingOf } from "../compare/reading.ts";
import type { Suspicion } from "../compare/suspicion.ts";
import type { Evidence } from "./evidence.ts";

export interface Weighing {
  evidence: Evidence;
  movedTo(path: string): string;
  /** The words that a file's tests still use, and that therefore name nothing that is gone. */
  wordsInUse(path: string): ReadonlySet<string>;
}

/** One finding for each place and rule, however many tests and rows it bears on. */
export async function weigh(
  suspicions: readonly Suspicion[],
  weighing: Weighing,
): Promise<Found[]> {
  const places = Map.groupBy(
    suspicions,
    ({ rule, before, after }) =>
      `${rule} ${[after ?? before].map((it) => it && siteKey(it)).join()}`,
  );
  const found = [...places.values()].map(async (alike) => {
    const all = await Promise.all(alike.map((suspicion) => weighOne(suspicion, weighing)));
    return all.find(({ blocking }) => blocking) ?? all.slice(0, 1);
  });
  return (await Promise.all(found)).flat();
}

async function weighOne(suspicion: Suspicion, weighing: Weighing): Promise<Found> {
  const { rule, message, advice, standing, test, before, after } = suspicion;
  const excuse = await excuseFor(suspicion, weighing);
  const site = after ?? before ?? test.site;
  return {
    rule,
    file: after ? site.file.path : weighing.movedTo(site.file.path),
    line: lineOf(site),
    test: test.titles.join(" › "),
    message: excuse ? `${message} ${excuse}` : message,
    before: before && excerpt(before),
    after: after && excerpt(after),
    advice: excuse ? "Check that this is what the change means to do." : advice,
    blocking: standing !== "note" && !excuse,
  };
}

async function excuseFor(
  { rule, standing, test, words, field }: Suspicion,
  weighing: Weighing,
): Promise<string | undefined> {
  if (standing === "blocks" || standing === "note") return undefined;
  const { evidence } = weighing;
  const { file } = test.place;
  const subject = evidence.deletedSubject(file);
  if (subject) return `The change also deletes ${subject}.`;
  const changed = await evidence.explains(file, readingOf(test).words);
  if (!changed) return undefined;
  if (standing === "explainable")
    return `The change also alters ${changed}, which may account for it.`;
  const inUse = weighing.wordsInUse(weighing.movedTo(file));
  const gone = await evidence.removed(
    file,
    new Set([...(words ?? [])].filter((word) => !inUse.has(word))),
  );
  if (gone) return `The change also takes ${gone.word} out of ${gone.path}.`;
  const shrunk = rule.endsWith("-removed")
    ? await evidence.shrunk(file, readingOf(test).words, field)
    : undefined;
  return shrunk && `The change also takes code out of ${shrunk}.`;
}
