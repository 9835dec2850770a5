import type { RunPhase } from "../runs/events.ts";

export const PHASE_NAMES: Record<RunPhase, string> = {
  checkout: "Checking out the commit",
  install: "Installing dependencies",
  discover: "Finding source and tests",
  setup: "Running the set-up commands",
  baseline: "Running the tests as they are",
  faults: "Planting faults",
  questions: "Looking for questions",
  tests: "Trying the new tests",
  repair: "Repairing",
  draft: "Drafting",
  check: "Checking the change",
  heal: "Healing tests",
  rooms: "Running rooms",
};
