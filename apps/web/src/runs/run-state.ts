import type { FailureKind } from "@proctor/core";
import type { RunView } from "@proctor/platform";

export function isUnderWay({ status }: Pick<RunView, "status">): boolean {
  return status === "queued" || status === "running";
}

export const FAILURE_NAMES: Record<FailureKind, string> = {
  "bad-usage": "The run was set up wrongly",
  "bad-config": "proctor.yaml has a mistake",
  "no-tests": "No tests were found",
  "no-source": "No source was found",
  "red-baseline": "The tests already fail",
  "endless-test": "A test never ends",
  "runner-missing": "The test runner is missing",
  "code-never-loaded": "The tests never load the code",
  "checkout-failed": "The checkout failed",
  "install-failed": "The install failed",
  "registry-refused": "A registry refused the install",
  "setup-failed": "The set-up failed",
  "sandbox-unavailable": "No sandbox is available",
  "limit-reached": "The run reached a limit",
  "plan-limit": "The plan’s limit is reached",
  "no-model": "No model is set up",
  "model-refused": "The model’s provider refused",
  "model-unavailable": "The model did not answer",
  "model-reply": "The model’s reply could not be used",
  "model-budget": "The budget for models is spent",
  "no-room-judged": "No room was judged",
  internal: "Proctor itself failed",
};
