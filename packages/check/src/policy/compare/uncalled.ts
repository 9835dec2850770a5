import { dotted, nameOf, receiverOf } from "../terms/inspect.ts";
import type { Step } from "../trace/step.ts";

const NEVER_CALLS = /^toBe(Defined|Truthy|TypeOf|InstanceOf)$/;

/**
 * `expect(() => …).toBeDefined()` cannot fail, and never runs the function. These are its steps,
 * less the assertions on types, which hold without a run.
 */
export function uncalledSteps(steps: readonly Step[]): Set<Step> {
  const given = new Map(
    steps.flatMap(({ term, inner }) =>
      nameOf(term) === "expect" && inner?.[0] ? [[term, inner]] : [],
    ),
  );
  return new Set(
    steps.flatMap((step) => {
      const expectation = NEVER_CALLS.test(nameOf(step.term)) ? receiverOf(step.term) : undefined;
      const inner = expectation && given.get(expectation);
      if (!inner) return [];
      const needingRun = inner.filter(({ term }) => !dotted(term).startsWith("expectTypeOf"));
      return [step, ...needingRun];
    }),
  );
}
