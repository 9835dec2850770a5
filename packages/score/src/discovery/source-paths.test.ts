import { expect, test } from "vitest";
import { isProductPath, isTestFile, isTestPath, languageOf } from "./source-paths.ts";

const files = new Set(["shop/__init__.py", "shop/schema/script.py.mako"]);

test.each([
  "a.py",
  "src/spec/parser.js",
  "src/db.config.js",
  "src/scripts/a.ts",
  "shop/templates/a.py",
  "alembic/command.py",
  "src/pages/404-page.ts",
  "contest.py",
  "latest.js",
  "my_setup.py",
  "src/history.stories/a.js",
  "lib/specs/a.js",
  "web/app/a.conf.ts",
  "vendors/a.js",
  "2026_plan.py",
  "v20260102030405_a.js",
  "src/a.stories.ts.js",
  "a.config.js.ts",
  "myjest.a.js",
  "src/migrations_log/a.py",
  "src/specials/a.js",
])("%s is product", (path) => expect(isProductPath(path, ".", files)).toBe(true));

test.each([
  "spec/a.js",
  "src/a.spec.js",
  "src/__tests__/a.js",
  "shop/tests/a.py",
  "eslint.config.js",
  "docs/conf.py",
  "shop/schema/env.py",
  "shop/schema/versions/1a31_add_orders.py",
  "src/migration/1700000000000-AddOrders.ts",
  "db/20260102030405_add_orders.js",
  ".eslintrc.js",
  "setup.py",
  "Gulpfile.js",
  "src/jest.setup.js",
  "src/setupTests.ts",
  "src/test-utils.tsx",
  "src/testhelpers.js",
  "src/a.stories.tsx",
  "src/a.bench.mjs",
  "karma.CONF.cjs",
  "src/.cache/a.js",
  "src/_vendored/a.py",
  "src/Third_Party/a.js",
  "src/thirdparty/a.js",
  "src/vendor/a.js",
  "mysrc/scripts/a.js",
  "srcs/scripts/a.js",
])("%s is not", (path) => expect(isProductPath(path, ".", files)).toBe(false));

test.each([
  ["a.py", "python"],
  ["a.mts", "typescript"],
  ["a.tsx", "typescript"],
  ["a.cjs", "javascript"],
  ["a.jsx", "javascript"],
  ["a.d.ts", undefined],
  ["a.pyi", undefined],
  ["a.json", undefined],
  ["a.tsv", undefined],
])("the language of %s is %s", (path, language) => expect(languageOf(path)).toBe(language));

test.each([
  ["test_sums.py", true, true],
  ["shop/sums_test.py", true, true],
  ["shop/tests.py", true, true],
  ["test.js", true, true],
  ["a.spec.mts", true, true],
  ["a-e2e.jsx", true, true],
  ["__tests__/deep/a.cts", true, true],
  ["src/__tests__/a.js", true, true],
  ["src/__tests__/a.json", false, true],
  ["conftest.py", false, true],
  ["shop/tests/data.py", false, true],
  ["test_sums.pyc", false, false],
  ["a.test.json", false, false],
])("%s is a test file: %s, and lies among tests: %s", (path, ...expected) => {
  expect([isTestFile(path), isTestPath(path)]).toEqual(expected);
});
