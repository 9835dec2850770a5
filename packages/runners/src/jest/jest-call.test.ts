import { expect, test } from "vitest";
import { findRunnerCall } from "../javascript/test-script.ts";
import { jestCall, warmArguments } from "./jest-call.ts";

const callOf = (script: string) => jestCall(findRunnerCall({ test: script }, /(^|\/)jest(\.js)?$/));

test.each([
  ["jest --watchAll --coverage -u --env node", ["--env", "node"]],
  ["jest --coverage false --coverageProvider=v8", ["--coverageProvider=v8"]],
  ["jest --bail src", ["src"]],
  ["jest --bail 2 --changedSince main -c jest.json", ["-c", "jest.json"]],
])("of `%s`, only what bears on a verdict is kept", (script, args) => {
  expect(callOf(script).args).toEqual(args);
});

test.each([
  "node --experimental-vm-modules node_modules/jest/bin/jest.js",
  'NODE_OPTIONS="$NODE_OPTIONS --experimental-vm-modules" jest',
])("`%s` turns ES modules on", (script) => {
  expect(callOf(script).nodeArgs).toEqual(["--experimental-vm-modules"]);
});

test("a warm runner has one worker, its own cache, and test paths that are not patterns", () => {
  const copy = {
    originalRoot: "/a",
    root: "/b",
    cwd: "/b",
    scratch: "/s",
    shared: "/t",
    testPaths: ["[id]"],
  };
  const args = warmArguments(callOf("jest -i --maxWorkers 4 --cacheDirectory /shared"), copy);

  expect(args.filter((word) => /^(-i|4|\/shared|--maxW|--cache)/.test(word))).toEqual([
    "--maxWorkers=1",
    "--cacheDirectory=/s/jest",
  ]);
  expect(["/b/[id]/a.js", "/b/i/a.js"].filter((path) => path.match(args.at(-1) ?? ""))).toEqual([
    "/b/[id]/a.js",
  ]);
});
