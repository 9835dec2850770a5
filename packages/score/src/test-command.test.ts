import { expect, test } from "vitest";
import { sampleProject } from "./testing/sample-project.ts";
import { faultsOf } from "./testing/verdicts.ts";

const FILES = {
  "proctor.yaml": "test: node --test\n",
  "sums.mjs": "export function isBig(n) {\n  return n > 5;\n}\n",
  "unused.mjs": "export const ON = true;\n",
};

test("any runner is scored through the test command", async () => {
  const project = sampleProject({
    ...FILES,
    "sums.test.mjs": `
      import assert from "node:assert";
      import test from "node:test";
      import { isBig } from "./sums.mjs";

      test("is big", () => assert.equal(isBig(9), true));
    `,
  });
  const faults = faultsOf(await project.score({ workers: 2 }));
  expect(Object.fromEntries(faults.map(({ edit, status }) => [edit, status]))).toMatchObject({
    "return false;": "Killed",
    "return n >= 5;": "Survived",
    "export const ON = false;": "NoCoverage",
  });
});

test.each([
  ["code-never-loaded", "test: 'true'"],
  ["red-baseline", "test: no-such-runner"],
])("%s is the failure for `%s`", async (kind, config) => {
  const project = sampleProject({ ...FILES, "proctor.yaml": config });
  await expect(project.score()).rejects.toMatchObject({ failure: { kind } });
});
