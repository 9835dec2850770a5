import { expect, test } from "vitest";
import { isProductPath } from "./source-paths.ts";

const files = new Set(["shop/__init__.py"]);

test.each([
  "a.py",
  "src/spec/parser.js",
  "src/db.config.js",
  "src/scripts/a.ts",
  "shop/templates/a.py",
])("%s is product", (path) => expect(isProductPath(path, ".", files)).toBe(true));

test.each([
  "spec/a.js",
  "src/a.spec.js",
  "src/__tests__/a.js",
  "shop/tests/a.py",
  "eslint.config.js",
  "docs/conf.py",
])("%s is not", (path) => expect(isProductPath(path, ".", files)).toBe(false));
