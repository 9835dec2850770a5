import { describe, test } from "vitest";
import { expectGoneAndBack, findFlaw } from "./fixtures/first-runs.ts";

describe.runIf(process.platform === "linux")("the examples", () => {
  test.each(["terminal", "web"])(
    "mending the %s app's docs makes its finding gone, and reverting makes it back, in other words",
    async (name) => {
      await expectGoneAndBack(await findFlaw(name));
    },
  );
});
