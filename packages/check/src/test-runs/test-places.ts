import type { TestIdentity } from "@proctor/core";
import type { TestPlace } from "../change/touched-test.ts";

/** What a table fills into a title: `%s`, `$name` or `$a.b`. */
const FILLED_IN = /%[a-z#$]|\$[\w.#]+/i;

/** Whether a runner's result is of the test that is written at a place. With no titles, either is the whole file. */
export function isAt(result: TestIdentity, place: Pick<TestPlace, "file" | "titles">): boolean {
  if (result.file !== place.file) return false;
  if (result.titles.length === 0 || place.titles.length === 0) return true;
  if (place.file.endsWith(".py"))
    return result.titles.join("::").replace(/\[.*/s, "") === place.titles.join("::");
  const title = result.titles.join(" ");
  const [first = "", ...parts] = place.titles.filter(Boolean).join(" ").split(FILLED_IN);
  if (parts.length === 0) return title === first;
  let from = first.length;
  const isInOrder = parts.every((part) => {
    const at = title.indexOf(part, from);
    from = at + part.length;
    return at >= 0;
  });
  return title.startsWith(first) && isInOrder && title.endsWith(parts.at(-1) ?? "");
}

export function filesOf(places: readonly Pick<TestPlace, "file">[]): string[] {
  return [...new Set(places.map(({ file }) => file))];
}

export function titleOf({ titles }: Pick<TestIdentity, "titles">): string | undefined {
  return titles.join(" › ") || undefined;
}
