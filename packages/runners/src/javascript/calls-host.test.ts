import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { CallsHost } from "./calls-host.ts";

test("a run that was given up on while its runner started is ended, though its folder is gone", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const scratch = mkdtempSync(join(tmpdir(), "calls-host-"));
  const starting = Promise.withResolvers();
  const done = [];
  const runner = {
    start: () => starting.promise,
    run: () => done.push("run"),
    close: async () => done.push("close"),
    kill: async () => done.push("kill"),
  };
  const host = new CallsHost(() => runner, { scratch }, "prober", new AbortController().signal);
  const abandoned = host.run("a.test.js", null, join(host.folder, "answers"), () => false);

  await host.close();
  rmSync(scratch, { recursive: true });
  vi.advanceTimersToNextTimer();
  starting.resolve("closed");
  await Promise.allSettled([abandoned]);

  expect(done).toEqual(["close", "kill"]);
});
