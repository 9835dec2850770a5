import { expect, test } from "vitest";
import { SHIPPING, checking } from "../check/fixtures/checking.ts";

const troubles = ({ results }) =>
  results.flatMap(({ state, text }) => (state === "problem" ? text : []));

test("a project that can be scored is healthy, with its runner's versions", () => {
  const report = checking(SHIPPING).json("doctor");
  expect(report.isHealthy).toBe(true);
  expect(report.results).toContainEqual({ state: "ok", text: expect.stringMatching(/^pytest \d/) });
});

test("a bad proctor.yaml, a runner that is missing and one that is outdated are each named", () => {
  const member = (name, runner) => ({
    [`${name}/package.json`]: JSON.stringify({
      scripts: { test: runner },
      devDependencies: { [runner]: "*" },
    }),
    [`${name}/sum.js`]: "export const sum = (a, b) => a + b;",
    [`${name}/sum.test.js`]: "test('sums', () => {});",
  });
  const project = checking({
    "proctor.yaml": "scor: {}",
    ...member("new", "vitest"),
    ...member("old", "jest"),
    "old/node_modules/jest/package.json": '{ "version": "9.1.0" }',
  });
  const report = project.json("doctor");
  expect(troubles(report)).toEqual([
    expect.stringContaining("Did you mean score?"),
    expect.stringContaining("Vitest is not installed"),
  ]);
  expect(report.results).toContainEqual(
    expect.objectContaining({ text: "Jest 9.1.0, in old is older than Proctor is tested with." }),
  );
  expect(project.proctor("doctor").status).toBe(1);
});
