import { expect, test } from "vitest";
import { sampleProject } from "../testing/sample-project.ts";
import { ImportGraph } from "./import-graph.ts";

test.each([
  ["a.ts", 'import { x } from "./lib/rates.js";', ["lib/rates.ts"]],
  ["a.ts", "const x = require('@/lib/rates')", ["lib/rates.ts"]],
  ["a.ts", 'import "./lib";', ["lib/index.ts"]],
  ["lib/deep/a.ts", 'export * from "..";', ["lib/index.ts"]],
  ["a.ts", "read(`docs/guide.md`)", ["docs/guide.md"]],
  [
    "a.py",
    "from shop import (\r\n    other,\r\n    tax,\r\n)\r\n",
    ["shop/__init__.py", "shop/tax.py"],
  ],
  ["a.py", "if True: import other, \\\n  shop.tax as t", ["shop/__init__.py", "shop/tax.py"]],
  ["a.py", 'patch("shop.tax.RATE")', ["shop/tax.py"]],
  ["shop/a.py", "", ["shop/__init__.py"]],
])("%s with %j depends on %j", (path, text, expected) => {
  const others = [
    "lib/rates.ts",
    "lib/index.ts",
    "docs/guide.md",
    "shop/__init__.py",
    "shop/tax.py",
    "lone.py",
  ];
  const { root, files } = sampleProject({
    ...Object.fromEntries(others.map((name) => [name, ""])),
    [path]: text,
  });
  const found = [...new ImportGraph(root, Object.keys(files)).closure([path])];
  expect(found).toEqual(expect.arrayContaining(expected));
  expect(found).not.toContain("lone.py");
});

test.each([
  ["a.ts", 'import "./lib/rates.js?raw";', ["lib/rates.ts", "lib/tax.ts"]],
  ["a.ts", 'read("guide", "index.md");', ["lib/index.md"]],
  ["lib/a.ts", 'import "./deep/..x";\nimport shop, "a.shop.b";', []],
  ["lib/a.ts", 'import "../../";', ["lib/index.ts", "conftest.py"]],
  ["lib/a.ts", 'import ".";', ["lib/index.ts", "conftest.py"]],
  ["a.py", "important(shop)\nx = y.import_shop", ["conftest.py"]],
  ["a.py", 'run("shop:main")', ["shop.py", "conftest.py"]],
  ["a.md", 'import "./lib/rates.js";', []],
])("%s with %j depends on nothing but %j", (path, text, expected) => {
  const { root, files } = sampleProject({
    ...Object.fromEntries(
      ["lib/tax.ts", "lib/index.md", "lib/reindex.ts", "guide.md", "shop.py", "conftest.py"].map(
        (name) => [name, ""],
      ),
    ),
    "lib/rates.ts": 'import "./tax";',
    ...(path.startsWith("lib") && { "lib/index.ts": "" }),
    [path]: text,
  });
  expect([...new ImportGraph(root, Object.keys(files)).closure([path])]).toEqual([
    path,
    ...expected,
  ]);
});
