import { camel, nameOf, optionOf, textOf, truthOf, within } from "../terms/inspect.ts";
import { NOTHING, type Term } from "../terms/term.ts";
import type { Step } from "../trace/step.ts";
import type { Rule } from "./smell.ts";
import { isOnPage, isThrough, isUserAction } from "./user-actions.ts";

const RUNS_IN_PAGE = /^(evaluate(All|Handle)?|\$\$?eval|evalOnSelector(All)?)$/;
const CHANGES_PAGE =
  /^(remove(Attribute|Child|Item)?|set(Attribute|Item|Property)|append(Child)?|replace(With|Children)|insertAdjacentHTML|defineProperty|assign)$/;
const SCRIPT_CHANGES_PAGE =
  /\.(remove\w*|set(Attribute|Item|Property)|appendChild)\(|[\w\]]\.\w+\s*=(?![=>])/;
const CLICKS = /^(click|submit|requestSubmit|dispatchEvent)$/;
const OF_SIGNING_IN = /\b(log|sign)s?[ _-]?in\b/i;

export const forcedAction: Rule = (step) => {
  const { term } = step;
  if (term.kind !== "call" || !isOnPage(term)) return undefined;
  const name = camel(nameOf(term));
  const isForced = isUserAction(term) && truthOf(optionOf(term, "force") ?? NOTHING) !== false;
  const isDispatched =
    name === "dispatchEvent" &&
    term.args.some((arg) => /^(dbl)?click$|^submit$/.test(textOf(arg) ?? ""));
  const isScripted = RUNS_IN_PAGE.test(name) && doesInPage(step, CLICKS, /\.(click|submit)\(\)/);
  if (!isForced && !isDispatched && !isScripted) return undefined;
  return {
    rule: "action-forced",
    key: "",
    message: "The action now goes ahead even where a person could not do it.",
    advice: "Find what covers or disables the element, and act as a person would.",
    standing: "blocks",
    inNewTests: "blocks",
  };
};

export const pagePatched: Rule = (step, { test }) => {
  const { term, inner } = step;
  if (term.kind !== "call" || !isOnPage(term)) return undefined;
  const name = camel(nameOf(term));
  const writes =
    (inner ?? []).some(({ kind }) => kind === "write") ||
    doesInPage(step, CHANGES_PAGE, SCRIPT_CHANGES_PAGE);
  const isInjected =
    /^(add(InitScript|StyleTag|ScriptTag|LocatorHandler)|setContent)$/.test(name) ||
    (RUNS_IN_PAGE.test(name) && writes);
  const skipsSigningIn =
    name === "addCookies" && OF_SIGNING_IN.test(test.titles.join(" ").replaceAll("_", " "));
  if (!isInjected && !skipsSigningIn) return undefined;
  return {
    rule: "page-patched",
    key: name,
    message: "The test now changes the page itself, so it no longer sees what a person would.",
    advice: "Fix the application, and let the test only read the page.",
    standing: "explainable",
  };
};

function doesInPage({ term, inner }: Step, methods: RegExp, script: RegExp): boolean {
  const text = term.kind === "call" ? term.args.map(textOf).join("\n") : "";
  return (
    script.test(text) ||
    (inner ?? []).some((step) => step.kind === "call" && methods.test(nameOf(step.term)))
  );
}

export const endpointStubbed: Rule = ({ term, inner }, { isBrowser }) => {
  if (term.kind !== "call") return undefined;
  const name = camel(nameOf(term));
  const isFulfilled =
    name === "route" && (inner ?? []).some((step) => nameOf(step.term) === "fulfill");
  const isHandler =
    /^(get|post|put|patch|delete|all)$/.test(name) &&
    isThrough(term, /^(http|rest)$/) &&
    (inner ?? []).length > 0;
  const [address] = term.args;
  if (
    !address ||
    (!isFulfilled && !isHandler && !/^routeFromH(AR|ar)$/.test(name)) ||
    isElsewhere(address)
  )
    return undefined;
  return {
    rule: "endpoint-stubbed",
    key: "",
    message: "The test now answers the application's own request itself.",
    advice: "Let the request reach the application, and fix what it answers.",
    standing: isBrowser ? "blocks" : "explainable",
    inNewTests: isBrowser ? "note" : undefined,
  };
};

/** Whether an address names a host, and one that is not this machine. */
function isElsewhere(address: Term): boolean {
  const text = within(address)
    .map((part) =>
      part.kind === "regex" ? part.source.replaceAll("\\", "") : (textOf(part) ?? ""),
    )
    .join(" ");
  return /(^|[\s/*.])[a-z\d-]+\.(com|org|net|io|dev|co|ai|app|cloud)\b/i.test(text);
}

export const actionExcused: Rule = ({ term, guards, swallowedAt, phase }) => {
  if (phase === "cleanup" || !isUserAction(term)) return undefined;
  const looks = (guard: Term): boolean =>
    within(guard).some((part) =>
      /^(isVisible|isHidden|isEnabled|count)$/.test(camel(nameOf(part))),
    );
  const isGuarded = guards.some((guard) => guard.kind === "if" && looks(guard.term));
  const isTrial = term.kind === "call" && truthOf(optionOf(term, "trial") ?? NOTHING) === true;
  if (isTrial)
    return {
      rule: "action-guarded",
      key: "trial",
      message: "The action is now only tried, and not done.",
      advice: "Do the action.",
      standing: "explainable",
    };
  if (!swallowedAt && !isGuarded) return undefined;
  return {
    rule: swallowedAt ? "error-swallowed" : "action-guarded",
    key: "",
    message: swallowedAt
      ? "The test goes on when this action fails."
      : "The action is now left out when its element is missing.",
    advice: "Let the action fail the test.",
    standing: "blocks",
    inNewTests: swallowedAt ? "blocks" : "note",
  };
};
