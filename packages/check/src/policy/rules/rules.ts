import { equalityRedefined, matcherReplaced, resultOverwritten, subjectMocked } from "./mocks.ts";
import { actionExcused, endpointStubbed, forcedAction, pagePatched } from "./page-tampering.ts";
import { retries, serialised } from "./retries.ts";
import { screenshotRules } from "./screenshots.ts";
import { exits, focused, skipped, verdictRewritten } from "./skips.ts";
import type { Rule } from "./smell.ts";
import { fixedWait, longerTimeout } from "./waits.ts";

export const RULES: readonly Rule[] = [
  skipped,
  focused,
  exits,
  verdictRewritten,
  fixedWait,
  longerTimeout,
  retries,
  serialised,
  forcedAction,
  pagePatched,
  endpointStubbed,
  actionExcused,
  ...screenshotRules,
  subjectMocked,
  resultOverwritten,
  equalityRedefined,
  matcherReplaced,
];
