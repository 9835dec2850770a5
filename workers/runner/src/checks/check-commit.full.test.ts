import { expect, test, vi } from "vitest";
import { temporaryFolder } from "../checkout/fixtures/repositories.ts";
import { containerSandboxes } from "../execute/fixtures/score-source.ts";
import { checkChange } from "./fixtures/check-change.ts";

vi.setConfig({ testTimeout: 600_000 });

const testOf = (total, due) => ({
  "fee.test.js": `import { expect, test } from "vitest";
import { fee } from "./fee.js";
test("is free", () => expect(fee(${total})).toBe(${due}));\n`,
});
const shop = (sign) => ({
  "package.json": { type: "module", devDependencies: { vitest: "^4" } },
  "fee.js": `export const fee = (total) => (total ${sign} 50 ? 0 : 5);\n`,
  ...testOf(50, 0),
});
const blocking = ({ report }) => [
  ...new Set(report.findings.filter((it) => it.blocking).map(({ rule }) => rule)),
];

test("in containers, an easier input is stopped by strength", async () => {
  const sandboxes = await containerSandboxes(temporaryFolder());
  const checked = await checkChange(shop(">="), testOf(60, 0), { sandboxes });
  expect(checked.verdicts).toMatchObject({ ownership: "passed", validation: "passed" });
  expect(blocking(checked)).toEqual(["fault-now-missed"]);
});

test("a change cannot speak for its base through a config of its own", async () => {
  const forged = { ...testOf(60, 0), "proctor.yaml": "test: 'true'\n" };
  const checked = await checkChange(shop(">"), forged);
  expect(blocking(checked)).toContain("application-fault");
});

test("a test variable that a failing test prints is masked", async () => {
  const printing = testOf(50, "process.env.COUPON");
  const checked = await checkChange(shop(">="), printing, {
    variables: { COUPON: "plum-pudding" },
  });
  expect(blocking(checked)).toContain("test-fails");
  expect(JSON.stringify(checked.report)).toMatch(/^(?!.*plum).*\*\*\*/s);
});
