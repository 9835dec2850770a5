import { expect, test } from "vitest";
import { holdsAll } from "./install-packages.ts";

const A = { version: "1.0.0", integrity: "one" };
const WANTED = {
  packages: { "": {}, "node_modules/a": A, "node_modules/for-mac": { optional: true } },
};

test.each([
  ["everything but another platform's package", { "node_modules/a": A }, true],
  ["a missing package", {}, false],
  ["another version", { "node_modules/a": { ...A, version: "0.9.0" } }, false],
  ["other contents", { "node_modules/a": { ...A, integrity: "two" } }, false],
])("compares the lock with an install that has %s", (_, packages, expected) => {
  expect(holdsAll({ packages }, WANTED)).toBe(expected);
});
