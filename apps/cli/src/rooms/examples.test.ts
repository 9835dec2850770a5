import { describe, expect, test } from "vitest";
import { expectGoneAndBack, findFlaw } from "./fixtures/first-runs.ts";

describe.runIf(process.platform === "linux")("the examples", () => {
  test("mending the skill makes its finding gone, and reverting makes it back, in other words", async () => {
    await expectGoneAndBack(await findFlaw("skill"));
  });

  test.each(["terminal", "web"])("the %s app shows the flaw in its docs", async (name) => {
    expect((await findFlaw(name)).found.kind).toBe("docs");
  });
});
