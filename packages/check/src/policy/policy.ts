import { count } from "@proctor/core";
import type { Change, Snapshot } from "../change/change.ts";
import type { Found, Outcome } from "../report/outcome.ts";
import { affectedFiles, namesakeFiles } from "./affected-tests.ts";
import { type Program, loadProgram } from "./code/load-program.ts";
import { type ReadCode, codeReader } from "./code/read-code.ts";
import { type ResolveImport, importResolver } from "./code/resolve-import.ts";
import { type Test, collectTests } from "./collect/collect-tests.ts";
import { vocabularyOf } from "./collect/words.ts";
import { compareTests } from "./compare/compare-tests.ts";
import { FATES } from "./compare/fates.ts";
import { pairTests } from "./compare/pair-tests.ts";
import { sideComparer } from "./compare/suspicion.ts";
import { evidenceOf } from "./evidence/evidence.ts";
import { importReader } from "./evidence/imports.ts";
import { judgeTestDetection } from "./evidence/test-detection.ts";
import { weigh } from "./evidence/weigh.ts";
import { judgeSettings } from "./settings/judge-settings.ts";
import { type Selection, readSelection } from "./settings/selection.ts";
import { type TestsToRun, testsToRun } from "./touched-tests.ts";

const OF_ASSERTIONS = new Set(Object.values(FATES).map(({ rule }) => rule));

/** What the gates that run tests need of policy's reading. */
export interface PolicyReading extends TestsToRun {
  /** Notes on assertions that no longer demand what they did, with no change to the product behind them. */
  altered: Found[];
}

/** Compares what the tests do and demand on the two sides of a change. It reads, and runs nothing. */
export async function judgePolicy(change: Change): Promise<Outcome & PolicyReading> {
  const read = codeReader();
  const resolvers = {
    before: importResolver(change.before.paths),
    after: importResolver(change.after.paths),
  };
  const evidence = evidenceOf(change, read, resolvers);
  // A change to the selection itself is judged with the settings, once, and not with every test.
  const selection = await readSelection(
    change.before,
    change.files.map(({ path }) => path),
  );
  const isTestFile = (path: string): boolean => selection.collects(path);
  const { changed, dependents, isWhole } = await affectedFiles(
    change,
    isTestFile,
    importReader(change.after, resolvers.after),
  );

  const filesOf = (side: "before" | "after"): string[] => [
    ...changed.flatMap((file) => file[side] ?? []),
    ...dependents,
  ];
  const [before, after] = await Promise.all([
    readSide(change.before, filesOf("before"), { read, resolve: resolvers.before, selection }),
    readSide(change.after, filesOf("after"), { read, resolve: resolvers.after, selection }),
  ]);

  const moves = new Map(changed.map((file) => [file.before, file.path]));
  const origins = new Map(changed.map((file) => [file.path, file.before]));
  const movedTo = (path: string): string => moves.get(path) ?? path;
  const paired = pairTests(before.tests, after.tests, movedTo);
  const problems = after.problems();
  const pairs = paired.pairs.filter((pair) =>
    [pair.before, pair.after].every((test) => !test || !problems.has(movedTo(test.place.file))),
  );
  const reader = { read, resolve: resolvers.after, selection };
  const others = await namesakeFiles(
    change,
    pairs,
    (path) => isTestFile(path) && !after.program.files.has(path),
  );
  const suspicions = compareTests({
    pairs,
    namesakes: (await readSide(change.after, others, reader)).tests,
    after: after.tests,
    movedTo,
    isNewFile: (path) => origins.has(path) && origins.get(path) === undefined,
    isKept: sideComparer(({ path }) => after.program.files.get(movedTo(path))),
    isOld: sideComparer(({ path }) => before.program.files.get(origins.get(path) ?? path)),
  });
  const found = await weigh(suspicions, {
    evidence,
    movedTo,
    wordsInUse: wordsByFile(after.tests),
  });

  const settings = await judgeSettings({
    change,
    explains: (testFile) => evidence.explains(testFile),
    isRewritten: (testFile, name) =>
      pairs.some(
        ({ before: old, after: now }) =>
          now?.place.file === testFile &&
          old?.signature !== now.signature &&
          (name === "" || name.includes(now.titles.at(-1) ?? "")),
      ),
  });

  const { touched, neighbours } = testsToRun(change, pairs, paired.alike);
  const altered: Found[] = [];
  for (const note of found.filter(({ rule, blocking }) => !blocking && OF_ASSERTIONS.has(rule)))
    if (!(await evidence.explains(note.file))) altered.push(note);
  const sample = isWhole ? "" : `; only ${dependents.length} users of changed helpers were read`;
  const unread = [...problems].filter(([path]) => origins.has(path));
  return {
    summary: `${count(touched.length, "changed test")} in ${count(change.files.length, "changed file")}${sample}`,
    found: [...found, ...settings.found, ...(await judgeTestDetection(change, read))],
    missing: [
      ...unread.map(([path, problem]) => `${path} was not compared. ${problem}.`),
      ...settings.missing,
    ],
    touched,
    neighbours,
    altered,
  };
}

interface Side {
  program: Program;
  tests: Test[];
  problems: () => Map<string, string>;
}

async function readSide(
  side: Snapshot,
  paths: string[],
  { read, resolve, selection }: { read: ReadCode; resolve: ResolveImport; selection: Selection },
): Promise<Side> {
  const program = await loadProgram(side, paths, read, resolve);
  const files = paths
    .filter((path) => selection.collects(path))
    .map((path) => ({ path, ...collectTests(program, path, selection) }));
  const problems = (): Map<string, string> => {
    const all = new Map(program.problems);
    for (const { path, problem } of files) {
      const why = problem();
      if (why) all.set(path, why);
    }
    return all;
  };
  return { program, tests: files.flatMap(({ tests }) => tests), problems };
}

function wordsByFile(tests: readonly Test[]): (path: string) => ReadonlySet<string> {
  const known = new Map<string, ReadonlySet<string>>();
  return (path) => {
    const terms = (): Test["steps"][number]["term"][] =>
      tests
        .filter(({ place }) => place.file === path)
        .flatMap(({ steps }) => steps.map(({ term }) => term));
    const words = known.get(path) ?? vocabularyOf(terms()).words;
    known.set(path, words);
    return words;
  };
}
