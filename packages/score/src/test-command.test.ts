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

test("an edit is newer than what was built from the file before", async () => {
  const project = sampleProject({
    "proctor.yaml":
      "test: if [ on.mjs -nt dist/on.mjs ]; then cp on.mjs dist; fi; node check.test.mjs\n",
    "on.mjs": "export const ON = true;\n",
    "dist/on.mjs": "export const ON = true;\n",
    "check.test.mjs": 'import { ON } from "./dist/on.mjs";\nprocess.exit(ON ? 0 : 1);\n',
  });
  expect(faultsOf(await project.score())).toMatchObject([{ status: "Killed" }]);
});
