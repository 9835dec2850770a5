import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { brokenArrows } from "./import-arrows.ts";

function webApp(source, { file = "page.tsx", ...manifest } = {}) {
  const root = mkdtempSync(join(tmpdir(), "proctor-arrows-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const folder = join(root, "apps/web/src/[id]");
  mkdirSync(folder, { recursive: true });
  const fields = { name: "@proctor/web", dependencies: { "@proctor/platform": "*" }, ...manifest };
  writeFileSync(join(root, "apps/web/package.json"), JSON.stringify(fields));
  writeFileSync(join(folder, file), source);
  return root;
}

test("accepts imports along the arrows, and what only looks like an import", () => {
  const source = `
    import { a } from "@proctor/platform";
    import { b } from "../b.ts";
    // import "@proctor/db";
    export const page = <p>{'import "@proctor/db"'}</p>;`;
  expect(brokenArrows(webApp(source))).toEqual([]);
});

test.each([
  'import { a } from "@proctor/db";',
  'import type { A } from "@proctor/db/src/types.ts";',
  'export * from "@proctor/db";',
  'export { a } from "@proctor/db";',
  "await import(`@proctor/db`);",
  'type A = import("@proctor/db").A;',
  'require("@proctor/db");',
])("refuses %s", (source) => {
  expect(brokenArrows(webApp(source))).toEqual([
    "apps/web/src/[id]/page.tsx: web may not import @proctor/db",
  ]);
});

test.each([
  [
    "a path into another workspace",
    'import "../../../../packages/db/src/index.ts";',
    {},
    "is outside web",
  ],
  ["an import that package.json lacks", 'import "@proctor/core";', {}, "is not in package.json"],
  [
    "a dependency that nothing imports yet",
    "",
    { dependencies: { "@proctor/score": "*" } },
    "package.json: web may not",
  ],
  [
    "stand-ins in shipped code",
    'import "@proctor/testkit";',
    { devDependencies: { "@proctor/testkit": "*" } },
    "page.tsx: web may not",
  ],
  ["test support in shipped code", 'import "../testing/seed.ts";', {}, "is only for tests"],
])("refuses %s", (_, source, manifest, problem) => {
  expect(brokenArrows(webApp(source, manifest))).toEqual([expect.stringContaining(problem)]);
});

test("the command fails on a broken arrow", () => {
  const script = join(import.meta.dirname, "check-imports.ts");
  const result = spawnSync(process.execPath, [script, webApp('import "@proctor/queue";')], {
    encoding: "utf8",
  });
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining("@proctor/queue") });
});
