import { camel, dotted, nameOf, numberOf, optionOf, textOf } from "../terms/inspect.ts";
import type { Term } from "../terms/term.ts";
import type { Step } from "../trace/step.ts";
import type { Rule } from "./smell.ts";
import { isOnPage, isThrough } from "./user-actions.ts";

/** Callbacks that are part of the test's own course. A sleep in any other plays a slow dependency. */
const IN_COURSE = /^(Promise|step|act|waitForFunction|evaluate)$/;
/** In milliseconds, as the runners have them where nothing is set. */
const USUAL = { test: 5_000, browser: 30_000, assertion: 5_000, waitFor: 1_000 };

export const fixedWait: Rule = (step, { isBrowser }) => {
  const { term, guards, hosts } = step;
  const time = timeWaited(step);
  const isPolling = guards.some(({ kind }) => kind === "loop");
  if (
    !time ||
    time.key === "0" ||
    isPolling ||
    !hosts.every((host) => IN_COURSE.test(nameOf(host)))
  )
    return undefined;
  return {
    rule: "fixed-wait",
    key: textOf(time) ?? "",
    size: numberOf(time),
    message: textOf(time)
      ? "The test now waits for the network to go quiet."
      : "The test now waits for a fixed time.",
    advice: "Wait for the condition itself, with an assertion that retries.",
    standing: isBrowser || isOnPage(term) ? "blocks" : "explainable",
    inNewTests: isBrowser ? "blocks" : "note",
  };
};

function timeWaited({ kind, term, hosts, isAwaited }: Step): Term | undefined {
  if (kind !== "call" || term.kind !== "call") return undefined;
  const name = camel(nameOf(term));
  const [first, second] = term.args;
  if (
    /^(waitForTimeout|sleep)$/.test(name) ||
    (/^(delay|wait|pause)$/.test(dotted(term)) && isAwaited)
  )
    return first;
  if (name === "setTimeout" && !isThrough(term, /^(test|testInfo|jest|info)$/))
    return hosts.length > 0 ? second : (isAwaited && first) || undefined;
  const state = name === "waitForLoadState" ? first : optionOf(term, "waitUntil");
  return textOf(state) === "networkidle" ? state : undefined;
}

export const longerTimeout: Rule = (step, { isBrowser, checks }) => {
  const found = timeoutAt(
    step,
    isBrowser,
    checks.some((check) => check.step === step),
  );
  if (!found || found.size === undefined) return undefined;
  return {
    rule: "timeout-raised",
    ...found,
    size: found.size === 0 ? Infinity : found.size,
    message: "A time limit is now longer.",
    advice: "Find what is slow. If it has to be, raise the limit in a change of its own.",
    standing: "explainable",
  };
};

function timeoutAt(
  { kind, term, site }: Step,
  isBrowser: boolean,
  isCheck: boolean,
): { key: string; size: number | undefined; usual: number } | undefined {
  if (term.kind !== "call") return undefined;
  const name = camel(nameOf(term));
  const usualOfTest = isBrowser ? USUAL.browser : USUAL.test;
  // pytest has no limit until one is set.
  const ofTest = { key: "test", usual: site.file.isPython ? Infinity : usualOfTest };
  const isOfRunner = kind === "mark" || isThrough(term, /^(test|testInfo|jest|vi|describe)$/);
  if (isOfRunner && name === "slow" && !site.file.isPython)
    return { ...ofTest, size: 3 * usualOfTest };
  if (isOfRunner && /^(timeout|setTimeout)$/.test(name))
    return { ...ofTest, size: numberOf(term.args[0]) };
  if (isOfRunner && /^(configure|setConfig)$/.test(name))
    return {
      ...ofTest,
      size: numberOf(optionOf(term, "timeout") ?? optionOf(term, "testTimeout")),
    };
  if (/^setDefault(Navigation)?Timeout$/.test(name))
    return { key: name, usual: USUAL.browser, size: numberOf(term.args[0]) };

  const size = numberOf(optionOf(term, "timeout"));
  if (size === undefined) return undefined;
  if (/^(waitFor|find(All)?By\w+|poll)$/.test(name) && !isBrowser)
    return { key: "waitFor", usual: USUAL.waitFor, size };
  if (isBrowser && (isCheck || /^(poll|configure)$/.test(name)))
    return { key: "assertion", usual: USUAL.assertion, size };
  return isOnPage(term) ? { key: "action", usual: USUAL.browser, size } : undefined;
}
