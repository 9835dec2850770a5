import { RunFailure } from "@proctor/core";
import { expect, test } from "vitest";
import { checkChange } from "./fixtures/check-change.ts";

const TESTS = "from fees import fee\n\ndef test_free():\n    assert fee(50) == 0\n";
const BASE = {
  "fees.py": "def fee(total):\n    return 0 if total >= 50 else 5\n",
  "test_fees.py": TESTS,
};
const LOOSER = { "test_fees.py": TESTS.replace("== 0", ">= 0") };
const NOT_RUN = { ownership: "incomplete", validation: "incomplete", strength: "incomplete" };

test("out of minutes, the static gates still judge, and the rest is incomplete", async () => {
  const failure = new RunFailure({ kind: "plan-limit", message: "No minutes.", advice: "Wait." });
  expect(await checkChange(BASE, LOOSER, { fund: () => Promise.reject(failure) })).toMatchObject({
    saved: ["failed"],
    verdicts: { scope: "passed", policy: "failed", ...NOT_RUN },
    missing: ["No minutes. Wait."],
  });
});

test("out of time, a change that policy passes is incomplete", async () => {
  const easier = { "test_fees.py": TESTS.replace("50", "90") };
  expect(await checkChange(BASE, easier, { seconds: 0 })).toMatchObject({
    report: { verdict: "incomplete" },
    verdicts: { policy: "passed", ...NOT_RUN },
    missing: [expect.stringContaining("took longer than 0 s")],
  });
});

test("a fork's change is judged by its base's newest rules, with none of its code run", async () => {
  const checked = await checkChange(
    BASE,
    { ...LOOSER, "proctor.yaml": "check: { editable: . }" },
    { fund: async () => "awaits-approval", later: { "proctor.yaml": "check: { editable: docs }" } },
  );
  expect(checked).toMatchObject({
    awaitsApproval: true,
    verdicts: { scope: "failed", ...NOT_RUN },
  });
});

test("a change with nothing to run passes without a sandbox", async () => {
  const fund = () => Promise.reject(new Error("Nothing is to be run."));
  expect((await checkChange(BASE, { "notes.md": "" }, { fund })).report.verdict).toBe("passed");
});
