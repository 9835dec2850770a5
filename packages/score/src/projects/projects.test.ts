import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  lookedFor,
  nothingInScope,
  parseConfig,
  projectScores,
  projectStanding,
} from "@proctor/core";
import { expect, test } from "vitest";
import { readTree } from "../discovery/read-tree.ts";
import { sampleProject } from "../testing/sample-project.ts";
import { affectedSuites } from "./affected-suites.ts";
import { findProjects } from "./find-projects.ts";
import { usedFiles } from "./used-files.ts";

const SOURCE = "export const isBig = (n) => n > 1;\n";
const testOf = (expected) =>
  `import { expect, test } from "vitest";\nimport { isBig } from "./src/big.js";\ntest("big", () => expect(isBig(5)).toBe(${expected}));\n`;
const packageIn = (folder, manifest = { scripts: { test: "vitest" } }) => ({
  [`${folder}/package.json`]: JSON.stringify({
    name: `@shop/${folder.split("/")[1]}`,
    type: "module",
    ...manifest,
  }),
  [`${folder}/src/big.js`]: SOURCE,
  [`${folder}/big.test.js`]: testOf(true),
});
const WORKSPACE = {
  "package.json": "{}",
  "README.md": "",
  ...packageIn("libs/a"),
  ...packageIn("libs/b"),
};
const ONE_RUNNER = {
  "package.json": '{ "scripts": { "test": "vitest" } }',
  ...packageIn("libs/a", {}),
  ...packageIn("libs/b", {}),
};
const standings = (report) =>
  Object.fromEntries(
    projectScores(report).map((project) => [project.name, projectStanding(project)]),
  );

async function layoutOf(files) {
  const tree = await readTree(sampleProject(files).root);
  return { tree, ...findProjects(tree, [], parseConfig(files["proctor.yaml"] ?? "")) };
}

test.each([
  ["a runner each", WORKSPACE],
  ["one runner", ONE_RUNNER],
])("with %s, a broken project is unscored while the other reports", async (_, files) => {
  const project = sampleProject({
    ...files,
    "libs/a/big.test.js": testOf(false),
    "proctor.yaml": "projects:\n  libs/b:\n    threshold: 99",
  });
  const report = await project.score({ keepGoing: true });
  expect(standings(report)).toEqual({
    "libs/a": expect.stringContaining("Unscored. Your tests fail"),
    "libs/b": expect.stringContaining("below its threshold of 99%"),
  });
  expect(Object.keys(report.files)).toEqual(["libs/b/src/big.js"]);
  expect(lookedFor(report.proctor)("libs/a/src/big.js")).toBe(false);
});

test("a broken project fails the run unless it is told to keep going", async () => {
  const project = sampleProject({ ...WORKSPACE, "libs/a/big.test.js": testOf(false) });
  await expect(project.score()).rejects.toMatchObject({ failure: { kind: "red-baseline" } });
});

test("a change sets up and runs only the projects that it affects, and prose runs nothing", async () => {
  const project = sampleProject({
    ...WORKSPACE,
    "proctor.yaml":
      "setup: touch ran\nprojects:\n  libs/a: { setup: touch ran }\n  libs/b: { setup: touch ran }",
  });
  project.commit();
  const ran = () =>
    [".", "libs/a", "libs/b"].filter((it) => existsSync(join(project.root, it, "ran")));
  project.write({ "README.md": "More", "libs/a/README.md": "More" });
  expect(nothingInScope(await project.score({ base: "HEAD" }))).toBe(true);
  expect(ran()).toEqual([]);

  project.write({ "libs/b/src/big.js": SOURCE.replace("1", "2") });
  const report = await project.score({ base: "HEAD" });
  expect(report.proctor.projects.map(({ state }) => state)).toEqual(["unaffected", "scored"]);
  expect(ran()).toEqual([".", "libs/b"]);
});

test("a project that an affected one uses is set up first, and no threshold holds for a change", async () => {
  const project = sampleProject({
    ...WORKSPACE,
    "libs/b/src/more.js": 'import "../../types/made.js";',
    "libs/types/package.json": "{}",
    "proctor.yaml":
      "projects:\n  libs/b: { setup: cp ../types/made.js ., threshold: 99 }\n  libs/types: { setup: touch made.js }",
  });
  project.commit();
  project.write({ "libs/b/src/big.js": SOURCE.replace("1", "2") });
  const report = await project.score({ base: "HEAD" });
  expect(standings(report)["libs/b"]).toMatch(/^[\d.]+%$/);
});

test.each([
  ["set-up fails", "setup: exit 3", "A setup command in libs/a failed"],
  ["path is wrong", "paths: source", "the path source, which does not exist"],
])("under one runner, a project whose %s is unscored alone", async (_, setting, message) => {
  const project = sampleProject({
    ...ONE_RUNNER,
    "proctor.yaml": `projects:\n  libs/a: { ${setting} }`,
  });
  expect(standings(await project.score({ keepGoing: true }))).toEqual({
    "libs/a": expect.stringContaining(message),
    "libs/b": expect.stringMatching(/^[\d.]+%$/),
  });
});

test("a misspelt project is named, with the one meant", async () => {
  const project = sampleProject({
    ...WORKSPACE,
    "proctor.yaml": "projects:\n  lib/a: { threshold: 80 }",
  });
  await expect(project.score()).rejects.toMatchObject({
    failure: { kind: "bad-config", advice: "Did you mean libs/a?" },
  });
});

test.each([
  ["libs/a/src/big.js", ["libs/a"]],
  ["libs/a/src/deleted.js", ["libs/a"]],
  ["libs/a/package.json", ["libs/a"]],
  ["libs/b/tests/data.md", ["libs/b"]],
  ["api/tests/test_api.py", ["api"]],
  ["api/guide.rst", ["api"]],
  ["libs/a/docs/example.js", []],
  ["libs/a/CHANGELOG.md", []],
  ["pnpm-lock.yaml", []],
])("a change to %s affects %j", async (path, expected) => {
  const { tree, suites } = await layoutOf({
    ...WORKSPACE,
    "api/pytest.ini": "[pytest]\naddopts = --doctest-glob=*.rst",
    "api/app.py": "",
    "api/tests/test_api.py": "",
  });
  expect(affectedSuites(tree, suites, [path]).map(({ directory }) => directory)).toEqual(expected);
});

test("a project has its own paths, exclusions and test command", async () => {
  const { suites, skippedFiles } = await layoutOf({
    ...WORKSPACE,
    "libs/a/tools/make.js": SOURCE,
    "libs/b/src/old/small.js": SOURCE,
    "proctor.yaml":
      "projects:\n  libs/a: { paths: tools }\n  libs/b: { exclude: src/old, test: node --test }",
  });
  expect(suites.map(({ runner, projects }) => [runner.name, ...projects[0].sources])).toEqual([
    ["vitest", "libs/a/tools/make.js"],
    ["the test command", "libs/b/src/big.js"],
  ]);
  expect(skippedFiles.map(({ path }) => path)).toEqual([
    "libs/a/src/big.js",
    "libs/b/src/old/small.js",
  ]);
});

test("Playwright answers only for source that no other runner does", async () => {
  const { suites } = await layoutOf({
    ...WORKSPACE,
    "libs/a/playwright.config.ts": "",
    "site/playwright.config.ts": "",
    "site/src/page.js": SOURCE,
  });
  const judged = suites.flatMap(({ runner, projects }) =>
    projects.map((it) => `${it.directory} ${runner.name}`),
  );
  expect(judged).toEqual(["libs/a vitest", "libs/b vitest", "site playwright"]);
});

test.each([
  ["nothing", {}, false],
  [
    "a manifest",
    {
      "libs/a/package.json":
        '{ "scripts": { "test": "vitest" }, "dependencies": { "@shop/b": "*" } }',
    },
    true,
  ],
  ["an import", { "libs/a/src/more.js": 'import "@shop/b/src/big.js";' }, true],
  ["a relative path", { "libs/a/src/more.js": 'read("../../b/data.json");' }, true],
  [
    "an alias",
    {
      "tsconfig.json": '{ "paths": { "bee/*": ["libs/b/src/*"] } }',
      "libs/a/src/more.js": 'import "bee/big";',
    },
    true,
  ],
  [
    "a third package",
    {
      ...packageIn("libs/c", { dependencies: { "@shop/b": "*" } }),
      "libs/a/src/more.js": 'import "@shop/c";',
    },
    true,
  ],
  ["dependsOn", { "proctor.yaml": "projects:\n  libs/a: { dependsOn: libs/b }" }, true],
])(
  "whether one project's verdicts rest on another's files is told by %s",
  async (_, files, expected) => {
    const { tree, suites } = await layoutOf({ ...WORKSPACE, ...files });
    const used = usedFiles(tree, suites[0], suites).files;
    expect([used.includes("libs/b/src/big.js"), used.includes("package.json")]).toEqual([
      expected,
      true,
    ]);
  },
);
