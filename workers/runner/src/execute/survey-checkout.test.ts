import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder, writeFiles } from "../checkout/fixtures/repositories.ts";
import { surveyCheckout } from "./survey-checkout.ts";
import { withinTime } from "./within-time.ts";

async function surveyOf(checkout) {
  let detection;
  const survey = await surveyCheckout(checkout, {}, (seen) => (detection = seen));
  return { ...survey, detection };
}

test("work that would never end is stopped, with advice", () => {
  expect(() => withinTime(() => /(a*)*b/.test("a".repeat(100)), 20)).toThrow("took more than");
});

test("a manifest that is a link out of the checkout is not read", async () => {
  const outside = writeFiles(temporaryFolder(), {
    "package.json": '{ "scripts": { "test": "vitest --dir=private" } }',
  });
  const checkout = writeFiles(temporaryFolder(), { "vitest.config.js": "", "sums.js": "" });
  symlinkSync(join(outside, "package.json"), join(checkout, "package.json"));
  const { detection } = await surveyOf(checkout);
  expect(detection.projects.map(({ command }) => command)).toEqual(["vitest"]);
});

test("a project with a test command of its own is installed, whatever its files are called", async () => {
  const { plans } = await surveyOf(
    writeFiles(temporaryFolder(), {
      "api/package.json": '{ "name": "api" }',
      "site/package.json": '{ "name": "site" }',
      "proctor.yaml": "score: { exclude: / }\nprojects:\n  api: { test: node check.js }",
    }),
  );
  expect(plans.map(({ directory }) => directory)).toEqual(["api"]);
});
