import { existsSync } from "node:fs";
import { join } from "node:path";
import { NO_MODEL_USAGE } from "@proctor/core";
import { sampleProject } from "@proctor/score/testing";
import { expect, test } from "vitest";
import { loadHistory } from "./history.ts";
import { createRun } from "./run-folders.ts";
import { saveResults } from "./save-results.ts";

const MUST = { id: "M1", key: "total", text: "The total is right." };
const MET = [{ ...MUST, result: "met", reason: "", evidence: [] }];

function room(outcome, results = MET) {
  return {
    label: `${outcome}-room`,
    scenario: { name: `${outcome}-room`, title: "A total", promptDigest: "prompt" },
    variant: null,
    musts: [MUST],
    prompt: "Add it up.",
    phase: "ended",
    outcome,
    note: null,
    steps: [],
    reply: "",
    guesses: [],
    changes: [],
    audit: { attempts: [], breaches: [] },
    results,
    problems: [],
    usage: { room: NO_MODEL_USAGE, operator: NO_MODEL_USAGE },
    seconds: 1,
  };
}

test.each([
  ["a room that is done", ["1"], [room("done")]],
  ["an unfinished room", ["1"], [room("unfinished")]],
  ["one judged room among others", ["1"], [room("failed", []), room("done")]],
  ["a room with no verdict", [], [room("unfinished", [])]],
  ...["breached", "failed", "skipped", "cancelled"].map((outcome) => [
    `a ${outcome} room`,
    [],
    [room(outcome)],
  ]),
])("a run of %s keeps its files, and leaves the runs %j in the history", (_, recorded, rooms) => {
  const { root } = sampleProject({});
  const run = createRun(root, 0);
  saveResults(root, run, {
    format: 1,
    planned: rooms,
    rooms,
    digests: { bundle: "bundle", product: "product" },
    usage: NO_MODEL_USAGE,
    conditions: {
      commit: null,
      isDirty: false,
      platform: "linux",
      models: { room: "openai:room", operator: "openai:operator" },
    },
  });

  expect(loadHistory(root).map(({ runId }) => runId)).toEqual(recorded);
  expect(existsSync(join(run.place, "FINDINGS.md"))).toBe(true);
});
