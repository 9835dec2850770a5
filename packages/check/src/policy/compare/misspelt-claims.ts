import { vocabularyOf } from "../collect/words.ts";
import { within } from "../terms/inspect.ts";
import type { Term } from "../terms/term.ts";
import type { LostClaim } from "./lost-claims.ts";
import type { Reading } from "./reading.ts";

/** What Python or a browser provides, beyond what Node has too. */
const BUILT_IN =
  /^(abs|all|any|bool|bytes|callable|dict|dir|enumerate|filter|float|format|frozenset|getattr|hasattr|hash|id|int|isinstance|issubclass|iter|len|list|map|max|min|next|open|range|repr|reversed|round|set|sorted|str|sum|tuple|type|vars|zip|document|window|history|location|localStorage|screen|require|[A-Z]\w*(Error|Element))$/;
const IMPORTS_ALL = /^from \S+ import \*/m;

/** Whether a claim rested on a name that nothing defines, and is now the same claim of the product. */
export function wasMisspelt(
  { claim: { fact, check }, fate, by }: LostClaim,
  after: Reading,
): boolean {
  if (fate !== "swapped" || !by || IMPORTS_ALL.test(check.step.site.file.text)) return false;
  const operatorsIn = (term: Term): number =>
    within(term).filter(({ kind }) => kind === "op").length;
  const isOfProduct = vocabularyOf([by.fact.root]).refs.some(({ from }) => from !== undefined);
  if (!isOfProduct || operatorsIn(by.fact.root) > operatorsIn(fact.root)) return false;
  return vocabularyOf([fact.root]).refs.some(
    ({ isUnbound, words: [name = ""] }) =>
      isUnbound && !after.words.has(name) && !BUILT_IN.test(name) && !(name in globalThis),
  );
}
