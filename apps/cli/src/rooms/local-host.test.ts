import { afterEach, expect, test, vi } from "vitest";
import { requireSandbox } from "./local-host.ts";

afterEach(() => void vi.unstubAllEnvs());

test("rooms are refused with no sandbox, even to a user who allows other commands to run without one", async () => {
  vi.stubEnv("PROCTOR_ALLOW_UNSANDBOXED", "1");
  await expect(requireSandbox("")).rejects.toMatchObject({
    failure: { kind: "sandbox-unavailable" },
  });
});
