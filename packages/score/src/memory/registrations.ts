import { posix } from "node:path";
import type { Unit } from "./code-map.ts";
import { wordsIn } from "./statements.ts";

const ROUTE = /["'`](\/[^"'`\s]{0,500})["'`]/;
const PLACEHOLDER = /[{<][^/]*|:\w+/g;

/** A statement whose functions something may call without naming them, such as a route or middleware. */
export interface Registration {
  holder: Unit;
  bodies: Unit[];
  /** For a route: the words that a request for it has. */
  route: string[] | undefined;
}

/** A route with no word of its own, such as `/{id}`, has its prefix elsewhere, and goes by its file's name. */
export function routeIn(path: string, statement: string): string[] | undefined {
  const [, route] = ROUTE.exec(statement) ?? [];
  if (route === undefined) return undefined;
  const words = wordsIn(route.replace(PLACEHOLDER, ""));
  return words.length > 0 ? words : wordsIn(posix.parse(path).name).slice(0, 1);
}

/**
 * A request that is refused, as for its body or its user, rests on the route's declaration and never
 * runs its function. These are the declarations that any test of a file may so rest on.
 */
export function declarationsFor(
  registrations: readonly Registration[],
  words: ReadonlySet<string>,
  reached: ReadonlySet<Unit>,
): Unit[] {
  return registrations
    .filter(
      ({ route, bodies }) =>
        bodies.some((body) => reached.has(body)) || route?.every((word) => words.has(word)),
    )
    .map(({ holder }) => holder);
}
