import { setTimeout as sleep } from "node:timers/promises";
import { type ModelBudget, type ModelCall, type ModelUsage, NO_MODEL_USAGE } from "@proctor/core";
import { type Asking, ask } from "./calling/ask.ts";
import type { Line } from "./calling/call-once.ts";
import { type Conversation, type Opening, converse } from "./conversing/converse.ts";
import type { ModelSettings } from "./settings/model-settings.ts";
import { Purse } from "./spending/purse.ts";

export interface ModelsOptions {
  /** Gets every call, failed ones too, and is awaited before the reply is used. */
  onCall: (call: ModelCall) => void | Promise<void>;
  /** Gets a sentence before each wait, so that it is not taken for a hang. */
  onRetry?: (text: string) => void;
  /** What a resumed run had spent. */
  spent?: ModelUsage;
  signal?: AbortSignal;
  /** Without it, HTTPS_PROXY and NO_PROXY are read from the environment. */
  fetch?: typeof fetch;
  /** Waits between tries. */
  pause?: (ms: number) => Promise<void>;
}

/** One run's models, with one budget. */
export interface Models {
  /**
   * Throws a `RunFailure`: `model-budget`, `model-reply` when no reply could be parsed,
   * `model-unavailable` when retries did not help, or `model-refused` when none would.
   */
  ask<Answer>(asking: Asking<Answer>): Promise<Answer>;
  /** Its turns throw as `ask` does. */
  converse(opening: Opening): Conversation;
  /** The same models, held also to a budget of their own, and stopped also by this signal. */
  share(budget: ModelBudget, signal: AbortSignal): Models;
  spent(): ModelUsage;
  /** Of its own budget. */
  left(): ModelBudget;
}

export function openModels(settings: ModelSettings, options: ModelsOptions): Models {
  function modelsOn(purse: Purse, signal: AbortSignal): Models {
    const line: Line = {
      settings,
      signal,
      purse,
      fetch: options.fetch,
      onCall: options.onCall,
      onRetry: options.onRetry ?? (() => {}),
      pause: options.pause ?? ((ms) => sleep(ms, undefined, { signal })),
    };
    return {
      ask: (asking) => ask(line, asking),
      converse: (opening) => converse(line, opening),
      share: (budget, own) =>
        modelsOn(new Purse(budget, NO_MODEL_USAGE, purse), AbortSignal.any([signal, own])),
      spent: () => purse.spent,
      left: () => purse.left,
    };
  }
  const { spent = NO_MODEL_USAGE, signal = new AbortController().signal } = options;
  return modelsOn(new Purse(settings.budget, spent), signal);
}
