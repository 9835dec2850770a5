import type { ProblemKind } from "@proctor/core";
import type { RoomTrigger } from "@proctor/platform";

export const TRIGGER_NAMES: Record<RoomTrigger, string> = {
  person: "Started by a person",
  schedule: "Scheduled",
  release: "For a release",
  retest: "Retest of a fix",
};

export const PROBLEM_KIND_NAMES: Record<ProblemKind, string> = {
  docs: "Docs",
  product: "Product",
  harness: "Harness",
  "out-of-scope": "Out of scope",
};

export function roomHref(runId: string, room: string, step?: number): string {
  return `/runs/${runId}?${new URLSearchParams({ room })}${step ? `#step-${step}` : ""}`;
}
