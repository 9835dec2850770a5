import { RunFailure, parseConfig } from "@proctor/core";
import { describe, expect, test } from "vitest";
import { findSources, pathInTree } from "../discovery/find-sources.ts";
import { sampleProject } from "../testing/sample-project.ts";
import { affectedSuites } from "./affected-suites.ts";
import { findProjects, packageFolders } from "./find-projects.ts";
import { previewScore } from "./preview-score.ts";
import { ProjectOutcomes } from "./project-outcomes.ts";
import { usedFiles } from "./used-files.ts";

const VITEST = '{ "scripts": { "test": "vitest" } }';
const blank = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));
const REPOSITORY = {
  "web/package.json": VITEST,
  ...blank("web/src/page.js", "web/page.test.js", "web/playwright.config.ts"),
  ...blank("api/pyproject.toml", "api/app.py", "api/test_app.py", "stray.js"),
};

function layoutOf(files, yaml = "", paths = []) {
  const tree = {
    root: sampleProject(files).root,
    files: Object.keys(files).sort(),
    ignoredFiles: [],
  };
  const config = parseConfig(yaml);
  return { tree, config, ...findProjects(tree, paths, config) };
}

const sourcesOf = ({ suites }) =>
  suites.flatMap(({ runner, projects }) =>
    projects.map(
      ({ directory, sources }) => `${runner.name} in ${directory}: ${sources.join(" ")}`,
    ),
  );

describe("source", () => {
  const FILES = blank(
    "src/a.py",
    "src/old/.b/c.py",
    "src/old/d.py",
    "src/notes.md",
    "docs/e.py",
    "test_f.py",
  );

  test.each([
    [[], [], ["src/a.py", "src/old/d.py"], []],
    [["docs", "./test_f.py", "src/notes.md"], [], ["docs/e.py", "test_f.py"], []],
    [[], ["./src/old/"], ["src/a.py"], ["src/old/d.py"]],
    [["src/old/.b"], ["src"], [], ["src/old/.b/c.py"]],
    [["src/a.py", "docs"], ["**/*.py"], ["src/a.py"], ["docs/e.py"]],
  ])("under %j, less %j, is %j", (paths, exclude, sources, excluded) => {
    expect(findSources(layoutOf(FILES).tree, paths, exclude)).toEqual({ sources, excluded });
  });

  test("is named by a path that exists within the folder", () => {
    const { tree } = layoutOf(FILES);
    expect(pathInTree(tree, tree.root)).toBe(".");
    expect(() => pathInTree(tree, "lib")).toThrow("lib does not exist.");
    expect(() => pathInTree(tree, "..")).toThrow(".. is outside this folder.");
  });

  test("belongs to the innermost package or listed folder, under the runner of its language", () => {
    const files = {
      ...REPOSITORY,
      "web/ui/package.json": "{}",
      ...blank("web/ui/a/b.js", "web/ui/c.js", "api/jobs/d.py"),
    };
    const layout = layoutOf(files, "projects:\n  api/jobs: { threshold: 5 }");
    expect(sourcesOf(layout)).toEqual([
      "pytest in api: api/app.py",
      "pytest in api/jobs: api/jobs/d.py",
      "vitest in web: web/src/page.js",
      "vitest in web/ui: web/ui/a/b.js web/ui/c.js",
    ]);
    expect(layout.suites.map(({ isFallback }) => isFallback)).toEqual([false, false, true]);
    expect(layout.skippedFiles).toEqual([
      { path: "stray.js", reason: "No test runner was found for it", gap: true },
    ]);
  });

  test.each([
    ["score: { paths: a/lib }", [], ["a/lib/y.js"]],
    ["score: { paths: a/lib }", ["b"], ["b/z.js"]],
    ["projects: { a: { paths: scripts } }", [], ["a/scripts/s.js", "b/z.js"]],
    ["projects: { a: { paths: scripts } }", ["a/lib"], ["a/lib/y.js"]],
    [
      "projects: { a: { paths: scripts }, a/lib: { threshold: 1 } }",
      [],
      ["a/lib/y.js", "a/scripts/s.js", "b/z.js"],
    ],
    ["projects: { a: { paths: absent, exclude: '*.js' } }", [], ["a/lib/y.js", "b/z.js"]],
  ])("with %s and the arguments %j is %j", (yaml, paths, expected) => {
    const files = blank("a/x.js", "a/lib/y.js", "a/scripts/s.js", "b/z.js");
    const { suites, skippedFiles } = layoutOf(files, `test: run\n${yaml}`, paths);
    expect(suites[0].projects.flatMap(({ sources }) => sources)).toEqual(expected);
    for (const { reason } of skippedFiles) expect(reason).toBe("Excluded in proctor.yaml");
  });
});

test("a manifest among source, tests or examples makes no package", () => {
  const folders = ["libs/a", "libs/a/src/b", "examples/c", "libs/tests/d"];
  const files = [
    ...folders.map((it) => `${it}/package.json`),
    "e/pyproject.toml",
    "f/package.json5",
  ];
  expect(packageFolders(files)).toEqual(["libs/a", "e"]);
});

test.each([
  ["true", "web", [false]],
  ["./e2e/", "e2e", [false]],
  ["../e2e", "web", [false]],
  ["false", undefined, []],
])("`playwright: %s` has a project judged by the tests in %s", (value, folder, fallbacks) => {
  const { suites } = layoutOf(REPOSITORY, `projects:\n  web: { playwright: ${value} }`);
  expect(suites[1].projects[0].playwrightIn).toBe(folder);
  expect(suites.slice(2)).toMatchObject(
    fallbacks.map((isFallback) => ({ isFallback, home: folder })),
  );
});

test.each([
  ["gone.js", ["."]],
  ["gone.py", []],
  ["notes.rst", []],
  ["libs/a/gone.js", ["libs/a"]],
  ["libs/a/gone.test.js", [".", "libs/a"]],
  ["api/static/gone.js", ["."]],
  ["api/test_guide.txt", [".", "api"]],
  ["api/guide.md", []],
  ["book/guide.md", ["book"]],
  ["book/picture.png", []],
  ["site/gone.js", ["."]],
])("with suites inside another, a change to %s affects %j", (path, expected) => {
  const { tree } = layoutOf({
    "book/conftest.py": "from sybil import Sybil",
    "api/tox.ini": "",
    "api/a.py": "sybil",
  });
  const suiteOf = (name, language, directory) => ({
    directory,
    runner: { name, languages: [language] },
    projects: [],
  });
  const suites = [
    suiteOf("vitest", "javascript", "."),
    suiteOf("jest", "javascript", "libs/a"),
    suiteOf("pytest", "python", "api"),
    suiteOf("pytest", "python", "book"),
    suiteOf("playwright", "javascript", "site"),
  ];
  const affected = affectedSuites(tree, suites, [path]).filter((it) => it !== suites.at(-1));
  expect(affected.map(({ directory }) => directory)).toEqual(expected);
});

test.each([
  ["nothing", {}, "", []],
  ["a Python import", { "api/app.py": "from money.sums import add" }, "", ["libs/money"]],
  ["a requirement", { "api/dev-requirements-2.txt": "shop-money==1" }, "", ["libs/money"]],
  [
    "a name in prose, a string or its own tests' folder",
    { "api/a.md": "import money", "api/app.py": 'x = "money"\nimport tests' },
    "",
    [],
  ],
  ["a path in a config", { "api/pyproject.toml": 'path = "../libs/ui"' }, "", ["libs/ui"]],
  [
    "a name in a one-line manifest",
    { "api/package.json": '{"dependencies":{"ui":"*"}}' },
    "",
    ["libs/ui"],
  ],
  [
    "a path within a scoped package",
    { "libs/ui/package.json": '{ "name": "@shop/ui" }', "api/a.js": 'require ("@shop/ui/a")' },
    "",
    ["libs/ui"],
  ],
  [
    "a package that one in use names",
    { "api/app.py": "import money", "libs/money/vite.config.mts": "ui" },
    "",
    ["libs/money", "libs/ui"],
  ],
  [
    "no file that is only like a manifest",
    {
      "api/my-package.json": "ui",
      "api/a.toml.bak": "ui",
      "api/a.js": "reimport(ui); a../libs/ui",
    },
    "",
    [],
  ],
  ["a folder within a package", {}, "dependsOn: libs/ui/src", ["libs/ui"]],
  ["a folder of packages", {}, "dependsOn: libs/", ["libs/money", "libs/ui"]],
  ["the home of its Playwright tests", {}, "playwright: libs/ui", ["libs/ui"]],
])("a project uses the packages that it names through %s", (_, files, setting, expected) => {
  const packages = {
    "libs/money/pyproject.toml": '[project]\n  name  =  "shop-money"',
    "libs/ui/package.json": '{"name":"ui"}',
    ...blank("libs/money/src/money/__init__.py", "libs/money/tests/__init__.py"),
  };
  const { tree, suites } = layoutOf(
    { ...REPOSITORY, ...packages, ...files },
    `projects:\n  api: { ${setting} }`,
  );
  const ignoredFiles = ["libs/money/built", "libs/ui/built"];
  const used = usedFiles({ ...tree, ignoredFiles }, suites[0], suites);
  expect(used.ignoredFiles).toEqual(expected.map((folder) => `${folder}/built`));
  expect(used.files.filter((path) => !/^(api|libs)/.test(path))).toEqual(["stray.js"]);
});

test.each([
  ["tsconfig.json", '{"paths":{"kit":["./libs/ui"]}}', true],
  ["tsconfig.base.json", '{ "paths": { "kit/*" : [\n  "libs/ui/src/*"\n] } }', true],
  ["old-tsconfig.json", '{"paths":{"kit":["./libs/ui"]}}', false],
])("an alias in %s, written %j, leads to a package: %s", (path, text, expected) => {
  const files = {
    ...REPOSITORY,
    [path]: text,
    "libs/ui/package.json": "{}",
    "web/a.js": 'import "kit/a";',
  };
  const { tree, suites } = layoutOf(files);
  expect(usedFiles(tree, suites[1], suites).files.includes("libs/ui/package.json")).toBe(expected);
});

test("a project is affected by the Playwright tests that judge it, wherever they are", () => {
  const { tree, suites } = layoutOf(REPOSITORY, "projects:\n  web: { playwright: e2e }");
  const affectedBy = (path) =>
    affectedSuites(tree, suites.slice(0, 2), [path]).map((it) => it.directory);
  expect(["e2e/a.spec.ts", "other/a.spec.ts"].map(affectedBy)).toEqual([["web"], []]);
});

test("a Playwright config deeper down takes no source from the runner around it, but a command does", () => {
  const files = { ...REPOSITORY, ...blank("web/site/playwright.config.ts", "web/site/a.js") };
  expect(sourcesOf(layoutOf(files)).slice(1)).toEqual([
    "vitest in web: web/site/a.js web/src/page.js",
  ]);
  expect(sourcesOf(layoutOf(files, "projects:\n  web: { test: run }")).slice(1)).toEqual([
    "the test command in web: web/site/a.js web/src/page.js",
  ]);
});

describe("a preview", () => {
  const preview = (files, yaml, changed) => {
    const { tree, config } = layoutOf(files, yaml);
    return previewScore(tree, config, changed);
  };

  test("lists each project with its command, and points out Playwright tests that go unused", () => {
    expect(preview(REPOSITORY)).toEqual({
      projects: [
        {
          directory: "api",
          runner: "pytest",
          command: "cd api && python -m pytest",
          sourceFiles: 1,
          hasUnusedPlaywright: false,
        },
        {
          directory: "web",
          runner: "vitest",
          command: expect.stringMatching(/^cd web && .*vitest/),
          sourceFiles: 1,
          hasUnusedPlaywright: true,
        },
      ],
      report: undefined,
    });
    expect(
      preview(REPOSITORY, "projects:\n  web: { playwright: false }").projects[1]
        .hasUnusedPlaywright,
    ).toBe(false);
    expect(preview(blank("a.js", "playwright.config.ts")).projects).toMatchObject([
      {
        command: expect.not.stringContaining("cd "),
        runner: "playwright",
        hasUnusedPlaywright: false,
      },
    ]);
  });

  test("reads no manifest that is not among the listed files", () => {
    const { tree, config } = layoutOf({
      "package.json": '{ "scripts": { "test": "vitest --dir secret" } }',
      ...blank("a.js", "vitest.config.js"),
    });
    const commandOf = (files) => previewScore({ ...tree, files }, config).projects[0].command;
    expect(commandOf(tree.files)).not.toBe("vitest");
    expect(commandOf(["a.js", "vitest.config.js"])).toBe("vitest");
  });

  test("is the whole report only for a change that affects no project", () => {
    expect(preview(REPOSITORY, "", ["api/app.py"]).report).toBeUndefined();
    expect(preview(blank("README.md"), "", ["README.md"]).report).toBeUndefined();
    const { files, proctor } = preview(REPOSITORY, "score: { threshold: 80 }", ["stray.js"]).report;
    expect(files).toEqual({});
    expect(proctor).toMatchObject({
      runners: [],
      projects: ["api", "web"].map((directory) => ({
        directory,
        state: "unaffected",
        threshold: undefined,
      })),
      skippedFiles: [
        { path: "stray.js", gap: true },
        { path: "api/app.py", reason: "Outside the change", gap: undefined },
        { path: "web/src/page.js", reason: "Outside the change", gap: undefined },
      ],
      unsampled: 0,
      reused: 0,
      seconds: 0,
    });
  });
});

describe("a project's outcome", () => {
  const failing = (kind) => () => Promise.reject(new RunFailure({ kind, message: kind }));
  function outcomesOf(keepGoing, yaml) {
    const layout = layoutOf(
      { ...REPOSITORY, "web/ui/package.json": "{}", "web/ui/a.js": "" },
      yaml,
    );
    return { ...layout, outcomes: new ProjectOutcomes(layout, layout.config, keepGoing) };
  }

  test.each([
    ["red-baseline", undefined, false, true],
    ["red-baseline", true, false, false],
    ["red-baseline", false, true, false],
    ["no-tests", false, false, false],
    ["bad-usage", true, true, true],
  ])(
    "of %s, with keepGoing %s in a fallback %s, ends the run: %s",
    async (kind, keepGoing, isFallback, ends) => {
      const { outcomes, suites } = outcomesOf(keepGoing);
      const attempt = outcomes.attempt({ ...suites[0], isFallback }, failing(kind));
      expect(await attempt.catch((error) => error.failure.kind)).toBe(ends ? kind : undefined);
      expect(outcomes.failures()).toHaveLength(ends ? 0 : 1);
    },
  );

  test("is never an error of Proctor's own", async () => {
    const { outcomes, suites } = outcomesOf(true);
    await expect(
      outcomes.attempt(suites[0], () => Promise.reject(new Error("ours"))),
    ).rejects.toThrow("ours");
  });

  test("is its first failure, which ends its suite only once none of its projects is left", async () => {
    const {
      outcomes,
      suites: [, web],
    } = outcomesOf(true);
    const [own, ui] = web.projects;
    expect(await outcomes.attemptFor(web, own, async () => "done")).toBe("done");
    await outcomes.attemptFor(web, ui, failing("setup-failed"));
    outcomes.fail(ui, { kind: "red-baseline" });
    expect(outcomes.unscoredIn(web)).toEqual(new Set(["web/ui/a.js"]));
    await expect(outcomes.attemptFor(web, own, failing("bad-config"))).rejects.toThrow(
      "bad-config",
    );
    expect(outcomes.failures().map(({ kind }) => kind)).toEqual(["setup-failed", "bad-config"]);
  });

  test("is reported by folder, with its threshold and the files that it leaves unscored", () => {
    const yaml =
      "score: { threshold: 50 }\nprojects:\n  web: { threshold: 90 }\n  apl: { threshold: 1 }\n  mobile/ios: { threshold: 1 }";
    const {
      outcomes,
      tree,
      suites: [api, web],
    } = outcomesOf(true, yaml);
    outcomes.checkFolders(tree);
    outcomes.fail(api.projects[0], { kind: "no-tests" });
    outcomes.fail(web.projects[1], { kind: "red-baseline" });
    outcomes.scored(web);
    expect(outcomes.failures()).toEqual([{ kind: "red-baseline" }, { kind: "no-tests" }]);
    const message = "proctor.yaml lists the project apl, and there is no such folder.";
    expect(outcomes.report(true)).toMatchObject({
      projects: [
        {
          directory: "api",
          runner: "pytest",
          languages: ["python"],
          state: "unscored",
          threshold: 50,
        },
        {
          directory: "apl",
          runner: "none",
          languages: [],
          state: "unscored",
          failure: { kind: "bad-config", message, advice: "Did you mean api?" },
        },
        {
          directory: "mobile/ios",
          failure: { advice: "Give its path from the top, or remove it." },
        },
        { directory: "web", state: "scored", threshold: 90 },
        { directory: "web/ui", state: "unscored", failure: { kind: "red-baseline" } },
      ],
      skippedFiles: [
        { path: "api/app.py", reason: "Its project has no tests", gap: true },
        { path: "web/ui/a.js", reason: "Its project is unscored", gap: true },
      ],
    });
    expect(() => outcomesOf(false, yaml).outcomes.checkFolders(tree)).toThrow(message);
  });
});
