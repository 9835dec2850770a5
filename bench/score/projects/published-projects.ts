import { type Project, VITEST, packageJson } from "./project.ts";

/** Drops coverage reports and doctests, which several peers cannot run under. */
const PLAIN_PYTEST = { "pytest.ini": "[pytest]\ntestpaths = tests\n" };

const NODE_PRESET = ["@babel/preset-env", { targets: { node: "current" } }];

/** Packages whose published archives hold both source and tests. */
export const PUBLISHED_PROJECTS: Project[] = [
  {
    name: "cachetools",
    origin: { kind: "pypi", package: "cachetools", version: "8.0.5" },
    runner: "pytest",
    files: ["src/cachetools/_cached.py", "src/cachetools/func.py", "src/cachetools/keys.py"],
    tests: "tests",
    overrides: PLAIN_PYTEST,
  },
  {
    name: "itsdangerous",
    origin: { kind: "pypi", package: "itsdangerous", version: "2.2.0" },
    runner: "pytest",
    files: ["src/itsdangerous/signer.py"],
    suitsSlowPeers: true,
    tests: "tests",
    requirements: ["freezegun==1.5.5"],
    overrides: PLAIN_PYTEST,
  },
  {
    name: "semver",
    origin: { kind: "pypi", package: "semver", version: "3.2.2" },
    runner: "pytest",
    files: ["src/semver/version.py"],
    tests: "tests",
    // mutmut fails on tests that start another Python or cannot run twice in one process.
    overrides: {
      "pytest.ini": `[pytest]
testpaths = tests
pythonpath = src tests
addopts = -k "not when_called_from_main"
`,
    },
    removed: [".pytest.ini", "tests/test_pysemver-cli.py"],
  },
  {
    name: "toolz",
    origin: { kind: "pypi", package: "toolz", version: "1.2.0" },
    runner: "pytest",
    files: ["toolz/dicttoolz.py"],
    tests: "toolz/tests",
    overrides: { "pytest.ini": "[pytest]\ntestpaths = toolz/tests\n" },
  },
  {
    name: "zod",
    origin: { kind: "npm", package: "zod", version: "4.6.7" },
    runner: "vitest",
    files: ["src/v3/ZodError.ts"],
    tests: "src/v3/tests",
    overrides: {
      "package.json": packageJson(VITEST, { type: "module" }),
      "vitest.config.js": `import { fileURLToPath } from "node:url";
export default {
  resolve: { alias: { "zod/v3": fileURLToPath(new URL("src/v3/index.ts", import.meta.url)) } },
  test: { include: ["src/v3/tests/{all-errors,error,refine,unions,validations}.test.ts"] },
};
`,
    },
    removed: ["v3", "v4", "v4-mini", "mini", "locales", "src/v4"],
  },
  {
    name: "css-to-react-native",
    origin: { kind: "npm", package: "css-to-react-native", version: "3.2.0" },
    runner: "jest",
    files: ["src/transforms/flex.js"],
    tests: "src/__tests__",
    overrides: {
      "package.json": packageJson(
        {
          "@babel/core": "7.28.4",
          "@babel/preset-env": "7.28.3",
          camelize: "1.0.1",
          "css-color-keywords": "1.0.0",
          jest: "30.5.2",
          "postcss-value-parser": "4.2.0",
        },
        // Given to Jest alone, because Stryker's own Babel 8 would load a shared config and fail.
        { jest: { transform: { "\\.js$": ["babel-jest", { presets: [NODE_PRESET] }] } } },
      ),
    },
    removed: ["index.js"],
  },
];
