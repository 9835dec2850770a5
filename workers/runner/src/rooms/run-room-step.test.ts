import { expect, test } from "vitest";
import { runRoomStep } from "./run-room-step.ts";

test.each(["room", "fix"])(
  "an unsandboxed worker refuses a %s run before it fetches anything",
  async (kind) => {
    const { failure } = await runRoomStep({ kind }, {}, { isSandboxed: false });
    expect(failure).toMatchObject({
      kind: "sandbox-unavailable",
      message: expect.stringContaining("only in a sandbox"),
    });
  },
);
