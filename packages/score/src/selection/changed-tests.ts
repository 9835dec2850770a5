import { hasTitle, testBodies } from "./test-bodies.ts";

/** Picks tests by their names, as their runner gives them. */
export type TestPicker = (name: string) => boolean;

export const EVERY_TEST: TestPicker = () => true;

/**
 * The tests that differ between two versions of a file, on each side. An edit outside any test,
 * such as to a fixture, counts for them all.
 */
export async function changedTests(
  path: string,
  beforeText: string,
  afterText: string,
): Promise<{ before: TestPicker | undefined; after: TestPicker | undefined }> {
  const before = await testBodies(path, beforeText);
  const after = await testBodies(path, afterText);
  if (!before || before.rest !== after?.rest) return { before: EVERY_TEST, after: EVERY_TEST };
  const onlyIn = (one: typeof before, other: typeof before): TestPicker | undefined => {
    const kept = new Set(other.tests.map(({ text }) => text));
    const titles = one.tests.filter(({ text }) => !kept.has(text)).map(({ title }) => title);
    if (titles.length === 0) return undefined;
    return (name) => titles.some((title) => hasTitle(path, name, title));
  };
  return { before: onlyIn(before, after), after: onlyIn(after, before) };
}
