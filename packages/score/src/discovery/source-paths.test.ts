import { expect, test } from "vitest";
import { isProductPath } from "./source-paths.ts";

const files = new Set(["shop/__init__.py", "shop/schema/script.py.mako"]);

test.each([
  "a.py",
  "src/spec/parser.js",
  "src/db.config.js",
  "src/scripts/a.ts",
  "shop/templates/a.py",
  "alembic/command.py",
  "src/pages/404-page.ts",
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
])("%s is not", (path) => expect(isProductPath(path, ".", files)).toBe(false));
