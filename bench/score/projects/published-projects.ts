import { type Project, VITEST, packageJson } from "./project.ts";

/** Drops coverage reports and doctests, which several peers cannot run under. */
const PLAIN_PYTEST = { "pytest.ini": "[pytest]\ntestpaths = tests\n" };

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
    tests: "tests",
    requirements: ["freezegun==1.5.5"],
    overrides: PLAIN_PYTEST,
  },
  {
    name: "humanize",
    origin: { kind: "pypi", package: "humanize", version: "4.17.0" },
    runner: "pytest",
    files: ["src/humanize/number.py"],
    tests: "tests",
    requirements: ["freezegun==1.5.5"],
    // One test runs only where gettext is installed, which would make machines differ.
    overrides: {
      "pytest.ini": `${PLAIN_PYTEST["pytest.ini"]}addopts = -k "not update_translations"\n`,
    },
    removed: ["tests/test_benchmarks.py"],
  },
  {
    name: "toolz",
    origin: { kind: "pypi", package: "toolz", version: "1.2.0" },
    runner: "pytest",
    files: ["toolz/dicttoolz.py"],
    tests: "toolz/tests",
    overrides: { "pytest.ini": "[pytest]\ntestpaths = toolz/tests\n" },
    suitsSlowPeers: true,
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
    files: ["src/transforms/flex.js", "src/transforms/font.js", "src/transforms/border.js"],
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
        { babel: { presets: [["@babel/preset-env", { targets: { node: "current" } }]] }, jest: {} },
      ),
    },
    removed: ["index.js"],
  },
];
