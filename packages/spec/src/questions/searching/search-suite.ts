import type { Call, JobContext } from "@proctor/core";
import { type Prober, isWithin } from "@proctor/runners";
import { type OpenSuite, findSources, languageOf } from "@proctor/score";
import { sliceTraces } from "../traces/slice-traces.ts";
import { calleeOf, inTurns, lastOf } from "../traces/trace.ts";
import { Repertoire } from "../varying/repertoire.ts";
import type { Dialect } from "../writing/dialect.ts";
import { python } from "../writing/python.ts";
import { script } from "../writing/script.ts";
import { wordedIn } from "./difference.ts";
import { FunctionSearch, type Ground, type Sought } from "./function-search.ts";
import { placeOf } from "./goal.ts";
import { type Candidate, candidateOf, costOf, keepSteady, tryToday } from "./trial.ts";
import { withinTime } from "./within-time.ts";
import { callFor } from "./witness.ts";

const MAX_SEEDS = 5000;
const SEED_BATCH = 250;
const MAX_SEED_TEXT = 2000;
const ROUNDS = 10;
/** For confirming what was found just before the end. */
const GRACE_MS = 3000;
const TESTED_CALLS = 8;

export interface SuiteSearch extends Pick<JobContext, "workers" | "signal"> {
  /** Their order is the search's. */
  sought: readonly Sought[];
  seconds: number;
  say: (message: string) => void;
}

/** Fills in the witnesses that it finds, and returns some of the tests' own calls for each file. */
export async function searchSuite(
  open: OpenSuite,
  { sought, seconds, workers, signal, say }: SuiteSearch,
): Promise<Map<string, Call[]>> {
  const { bench, suite } = open;
  const endsAt = performance.now() + seconds * 1000;
  const dialect = suite.runner.languages.includes("python") ? python : script;
  const sources = productOf(open);
  const count = Math.max(1, Math.min(workers, sought.length, bench.backing.pool.size));
  const probers: Prober[] = [];
  try {
    for (let index = 0; index < count && bench.runner.prober; index++) {
      const { sites, compiled } = bench;
      const prober = bench.runner.prober(await open.copy(index), {
        sources,
        sites,
        compiled,
        signal,
      });
      probers.push(withinTime(prober, endsAt + GRACE_MS));
    }
    const [first] = probers;
    if (!first) {
      for (const each of sought) each.reason = "runner-not-supported";
      return new Map();
    }

    say(`Recording the calls that your tests make with ${suite.runner.name}`);
    const recordingMs = (seconds * 1000) / 2;
    const recordingEndsAt = performance.now() + recordingMs;
    const recorded = await first.record(recordingMs);
    const recordedAll = performance.now() < recordingEndsAt;
    const candidates = seedsOf(sliceTraces(recorded), dialect);
    const halfway = (performance.now() + endsAt) / 2;
    const { steady, unsteady, isWhole } = await replay(candidates, probers, halfway);
    const seeds = steady.sort((a, b) => costOf(a) - costOf(b));
    const ground: Ground = {
      seeds,
      runSites: new Set(seeds.flatMap(({ today }) => today.reached)),
      unsteadySites: new Set(unsteady.flatMap(({ today }) => today.reached)),
      dialect,
      faults: bench.faults,
      repertoire: new Repertoire(seeds.map(({ trace }) => trace)),
      isDeliberate: wordedIn([...bench.files.values()].map(({ source }) => source.text)),
    };

    const searches = byFunction(sought).map((group) => new FunctionSearch(group, ground));
    const isLate = (): boolean => signal.aborted || performance.now() > endsAt;
    for (let round = 0; round < ROUNDS && !isLate(); round++) {
      const waiting = searches.filter((search) => search.open.length > 0);
      const work = async (prober: Prober): Promise<void> => {
        for (let next = waiting.shift(); next && !isLate(); next = waiting.shift()) {
          const found = sought.filter(({ witness }) => witness).length;
          say(`Looking for inputs: found for ${found} of ${sought.length} missed faults`);
          await next.round(prober, isLate);
        }
      };
      await Promise.all(probers.map(work));
    }
    signal.throwIfAborted();
    // A call that reaches it may be among those that there was no time to record or replay.
    for (const each of recordedAll && isWhole ? [] : sought) {
      if (each.reason === "no-call-reaches-it") each.reason = "out-of-time";
    }
    return testedCalls(ground);
  } finally {
    await Promise.all(probers.map((prober) => prober.close()));
  }
}

/** Tests often reach scored code through code that is not scored, such as a package's entry. */
function productOf({ bench, suite }: OpenSuite): string[] {
  const isOwn = (path: string): boolean =>
    isWithin(path, suite.directory) && suite.runner.languages.some((it) => it === languageOf(path));
  return [
    ...new Set([
      ...suite.projects.flatMap((project) => project.sources),
      ...bench.files.keys(),
      ...findSources(bench.tree, [], []).sources.filter(isOwn),
    ]),
  ];
}

/**
 * The batches are the same however many probers share them, and so are the results. None but the
 * first starts after `stopsAt`, so that slow calls leave time for the search itself.
 */
async function replay(
  candidates: readonly Candidate[],
  probers: readonly Prober[],
  stopsAt: number,
): Promise<Awaited<ReturnType<typeof keepSteady>> & { isWhole: boolean }> {
  const batches: Awaited<ReturnType<typeof keepSteady>>[] = [];
  let taken = 0;
  const isWhole = (): boolean => taken * SEED_BATCH >= candidates.length;
  const work = async (prober: Prober): Promise<void> => {
    while (!isWhole() && (taken === 0 || performance.now() < stopsAt)) {
      const index = taken++;
      const batch = candidates.slice(index * SEED_BATCH, (index + 1) * SEED_BATCH);
      batches[index] = await keepSteady(await tryToday(batch, prober), prober);
    }
  };
  await Promise.all(probers.map(work));
  return {
    steady: batches.flatMap(({ steady }) => steady),
    unsteady: batches.flatMap(({ unsteady }) => unsteady),
    isWhole: isWhole(),
  };
}

function seedsOf(traces: ReturnType<typeof sliceTraces>, dialect: Dialect): Candidate[] {
  const seeds = new Map<string, Candidate>();
  for (const trace of traces) {
    const candidate = candidateOf(trace, { seed: trace, changes: 0 }, dialect);
    if (candidate.text.length <= MAX_SEED_TEXT) seeds.set(candidate.text, candidate);
    if (seeds.size === MAX_SEEDS) break;
  }
  return [...seeds.values()];
}

function byFunction(sought: readonly Sought[]): [Sought, ...Sought[]][] {
  const groups = new Map<string, [Sought, ...Sought[]]>();
  for (const each of sought) {
    const key = placeOf(each.fault);
    if (!groups.get(key)?.push(each)) groups.set(key, [each]);
  }
  return [...groups.values()];
}

function testedCalls({ seeds, faults, dialect }: Ground): Map<string, Call[]> {
  const calls = new Map<string, Call[]>();
  for (const { trace, today } of inTurns(seeds, (seed) => calleeOf(lastOf(seed.trace)))) {
    for (const path of new Set(today.reached.map((site) => faults[site]?.file.path ?? ""))) {
      const own = calls.get(path) ?? [];
      if (own.length < TESTED_CALLS) calls.set(path, [...own, callFor(trace, undefined, dialect)]);
    }
  }
  return calls;
}
