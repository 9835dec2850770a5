const FOR_TESTS = /^(unit[-_.]?)?(tests?|testing|pytest)$/i;
const FOR_DEVELOPMENT = /^(dev|devel|develop|development|local)$/i;

export interface Selection {
  /** What the tests cannot do without. */
  needed: string[];
  /** That and the development sets, which may hold more that tests import, but may not install. */
  wanted: string[];
}

/** Picks among named sets of dependencies: groups, extras or requirements files. */
export function selectForTests(
  sets: Record<string, unknown> = {},
  roleOf: (name: string) => string = (name) => name,
): Selection {
  const names = Object.keys(sets);
  const named = names.filter((name) => FOR_TESTS.test(roleOf(name)));
  const development = names.filter((name) => FOR_DEVELOPMENT.test(roleOf(name)));
  const listsPytest = (name: string): boolean => /pytest/i.test(JSON.stringify(sets[name] ?? ""));
  const needed =
    named.length > 0 ? named : [...development, ...names].filter(listsPytest).slice(0, 1);
  return { needed, wanted: [...new Set([...needed, ...development])] };
}
