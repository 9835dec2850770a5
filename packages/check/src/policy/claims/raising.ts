import { nameOf } from "../terms/inspect.ts";
import type { Term } from "../terms/term.ts";
import { equalFacts, isLoose, isPattern, matchDemand, typeDemand } from "./expected.ts";
import { type Fact, type Subject, below, fact } from "./fact.ts";

/** That an error or a warning is raised, of a class, with a message that matches. */
export function raisedFacts(raised: Subject, type?: Term, message?: Term): Fact[] {
  return [
    fact(raised, { is: "present" }),
    ...(type && type.kind !== "literal" ? [fact(raised, typeDemand(type))] : []),
    ...(message ? [fact(below(raised, "#message"), matchDemand(message, true))] : []),
  ];
}

/** JS libraries take a class, a text, a pattern or an error in the same place. */
export function thrownFacts(raised: Subject, descriptions: readonly Term[]): Fact[] {
  const message = below(raised, "#message");
  const described = descriptions.flatMap((given): Fact[] => {
    if (given.kind === "literal" || given.kind === "op" || isPattern(given))
      return [fact(message, matchDemand(given, false))];
    if (given.kind === "dict" || isLoose(given))
      return equalFacts(raised, given, { isPartial: true }).map(withMessage);
    const [text] = given.kind === "call" && /^[A-Z]/.test(nameOf(given)) ? given.args : [];
    if (text) return equalFacts(message, text);
    const isClass = /^[A-Z].*[a-z]/.test(nameOf(given));
    return [
      isClass ? fact(raised, typeDemand(given)) : fact(message, { is: "containing", value: given }),
    ];
  });
  return [...raisedFacts(raised), ...described];
}

export function withMessage(each: Fact): Fact {
  const at = each.path.indexOf("#raises") + 1;
  return at > 0 && each.path[at] === "message"
    ? { ...each, path: each.path.with(at, "#message") }
    : each;
}
