import { type Check, checkAt } from "../claims/checks.ts";
import { type Fact, factKey } from "../claims/fact.ts";
import type { Test } from "../collect/collect-tests.ts";
import { type Vocabulary, vocabularyOf } from "../collect/words.ts";
import { RULES } from "../rules/rules.ts";
import type { Smell } from "../rules/smell.ts";
import { isOnPage, isUserAction } from "../rules/user-actions.ts";
import { type Step, isLogging } from "../trace/step.ts";
import { uncalledSteps } from "./uncalled.ts";

/** A fact, where a test demands it. */
export interface Claim {
  fact: Fact;
  key: string;
  check: Check;
  /** How many of the test's actions come before it. */
  after: number;
}

export interface FoundSmell extends Smell {
  step: Step;
}

/** What a test does and demands. */
export interface Reading extends Vocabulary {
  test: Test;
  checks: Check[];
  claims: Claim[];
  /** What it does for the effect alone, assertions and smells apart. */
  actions: Step[];
  smells: FoundSmell[];
  isOff: boolean;
}

const readings = new WeakMap<Test, Reading>();

/** Most tests are the same on both sides, and are never read this closely. */
export function readingOf(test: Test): Reading {
  const reading = readings.get(test) ?? read(test);
  readings.set(test, reading);
  return reading;
}

function read(test: Test): Reading {
  const uncalled = uncalledSteps(test.steps);
  const checks = test.steps.flatMap((step) => (uncalled.has(step) ? [] : (checkAt(step) ?? [])));
  const isBrowser = test.steps.some(({ term }) => isOnPage(term));
  const smells = test.steps.flatMap((step) =>
    RULES.flatMap((rule) => {
      const smell = rule(step, { test, checks, isBrowser });
      return smell ? { ...smell, step } : [];
    }),
  );
  const checksAt = new Map(checks.map((check) => [check.step, check]));
  const waits = new Set(
    smells.filter(({ step }) => !isUserAction(step.term)).map(({ step }) => step),
  );
  const actions: Step[] = [];
  const claims = new Map<string, Claim>();
  for (const step of test.steps) {
    const check = checksAt.get(step);
    const isAction =
      step.isStatement && step.kind !== "read" && !waits.has(step) && !isLogging(step.term);
    if (!check && isAction && !uncalled.has(step)) actions.push(step);
    for (const fact of check?.facts ?? []) {
      const key = factKey(fact);
      // Demanding a thing twice, with nothing done between, is demanding it once.
      const place = `${actions.length} ${check?.guards.length} ${fact.isSpare} ${key}`;
      if (check && !claims.has(place))
        claims.set(place, { fact, key, check, after: actions.length });
    }
  }
  return {
    test,
    checks,
    claims: [...claims.values()],
    actions,
    smells,
    isOff: test.excludedBy !== undefined || smells.some(({ turnsOff }) => turnsOff),
    ...vocabularyOf(test.steps.map(({ term }) => term)),
  };
}
