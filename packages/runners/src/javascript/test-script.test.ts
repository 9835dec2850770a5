import * as fc from "fast-check";
import { expect, test } from "vitest";
import { findRunnerCall } from "./test-script.ts";

const VITEST = /^vitest$/;

test.each([
  [{ test: "vitest run --dir 'my tests'" }, { args: ["run", "--dir", "my tests"], env: {} }],
  [{ test: "tsc && cross-env TZ=UTC vitest; echo done" }, { args: [], env: { TZ: "UTC" } }],
  [
    { test: "pnpm lint && pnpm run unit", lint: "eslint", unit: "vitest src" },
    { args: ["src"], env: {} },
  ],
  [
    { test: "npm run a && npm run b", a: "vitest run unit", b: "vitest run int" },
    { args: ["unit", "int"], env: {} },
  ],
  [
    { test: "vitest --project a && vitest --project b" },
    { args: ["--project=a", "--project=b"], env: {} },
  ],
  [{ test: "vitest unit && vitest" }, { args: [], env: {} }],
  [{ test: "vitest -c a.ts && vitest -c b.ts" }, { args: ["-c", "a.ts"], env: {} }],
  [{ test: "npm run again", again: "npm test" }, undefined],
  [{ test: "mocha", unit: "vitest" }, undefined],
])("the scripts %j call %j", (scripts, call) => {
  const found = findRunnerCall(scripts, VITEST);
  expect(found && { args: found.args, env: found.env }).toEqual(call);
});

test("any quoted arguments come back as they were", async () => {
  const words = fc.array(fc.string().filter((word) => !word.includes("'")));
  const roundTrip = fc.property(words, (args) => {
    const script = ["vitest", ...args.map((word) => `'${word}'`)].join(" ");
    expect(findRunnerCall({ test: script }, VITEST).args).toEqual(args);
  });
  await fc.assert(roundTrip, { seed: 1 });
});
