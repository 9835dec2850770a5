import { expect, test } from "vitest";
import { filesBySuite, isSuite, keyOf, testSuites } from "./test-suites.ts";

const suite = (name, directory, more) => ({
  runner: { name, languages: name === "pytest" ? ["python"] : ["javascript", "typescript"] },
  directory,
  projects: [],
  ...more,
});
const named = ({ runner, directory }) => `${runner.name} ${directory}`;

test("a Playwright config that no score uses is a suite too, unless it is an example's", () => {
  const scored = [suite("vitest", "."), suite("playwright", "web", { home: "web/e2e" })];
  const configs = [".", "e2e", "web/e2e", "examples/shop"].map((it) =>
    `${it}/playwright.config.ts`.replace("./", ""),
  );
  expect(testSuites(scored, [...configs, "api/a.ts"]).map(named)).toEqual([
    "vitest .",
    "playwright web",
    "playwright .",
    "playwright e2e",
  ]);
});

test("a suite is known by its runner and its folder", () => {
  const key = keyOf(suite("jest", "web"));
  const others = [suite("jest", "web"), suite("jest", "."), suite("vitest", "web")];
  expect(others.map((it) => isSuite(it, key))).toEqual([true, false, false]);
});

const SUITES = [
  suite("pytest", "."),
  suite("vitest", "."),
  suite("playwright", "."),
  suite("jest", "web"),
];
const FIXTURES = {
  "e2e/fixtures.ts": 'import { test as base } from "@playwright/test";',
  "e2e/more/index.js": 'const { test } = require("../fixtures");',
  "e2e/loop.ts": 'export { test } from "./loop";',
};

test.each([
  ["web/test_a.py", "", "pytest ."],
  ["a.test.ts", "", "vitest ."],
  ["web/a.test.ts", "", "jest web"],
  ["website/a.test.ts", "", "vitest ."],
  ["a_test.go", "", undefined],
  ["e2e/a.spec.ts", 'import { test } from "@playwright/test";', "playwright ."],
  ["e2e/a.spec.ts", 'import "@playwright/test";\nimport { test } from "vitest";', "vitest ."],
  ["e2e/a.spec.ts", 'import { test } from "./fixtures.js";', "playwright ."],
  ["e2e/a.spec.ts", 'import { expect, test } from "./more";', "playwright ."],
  ["e2e/a.spec.ts", 'import { test } from "./loop";', "vitest ."],
  ["e2e/a.spec.ts", 'import { test } from "./absent";', "vitest ."],
  ["e2e/a.spec.ts", 'import { test } from "@/own";\ntest("a", ({ page }) => {});', "playwright ."],
  ["e2e/a.spec.ts", 'import { test } from "@/own";\ntest("a", ({ cart }) => {});', "vitest ."],
])("%s, holding %j, is run by %s", async (path, text, expected) => {
  const read = async (file) => ({ ...FIXTURES, [path]: text })[file];
  const groups = await filesBySuite(SUITES, [path], read);
  expect([...groups.keys()].map(named)[0]).toBe(expected);
});

test("with only Playwright, every script is its own", async () => {
  const groups = await filesBySuite([SUITES[2]], ["a.spec.ts", "b.spec.ts"], async () => "");
  expect([...groups.values()]).toEqual([["a.spec.ts", "b.spec.ts"]]);
});
