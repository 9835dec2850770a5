import { expect, onTestFinished, test, vi } from "vitest";
import { Mailbox } from "./mailbox.ts";

test("what arrived is handed over in order, even after closing", async () => {
  const mailbox = new Mailbox();
  const first = mailbox.take(60_000);
  mailbox.put("a");
  mailbox.put("b");
  mailbox.close();
  expect([await first, await mailbox.take(0), await mailbox.take(0)]).toEqual(["a", "b", "closed"]);
});

test("closing releases every reader, and leaves no timer to keep the process alive", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const mailbox = new Mailbox();
  const readers = [mailbox.take(1e9), mailbox.take(10_000)];
  mailbox.close();
  await vi.advanceTimersByTimeAsync(0);
  expect(vi.getTimerCount()).toBe(0);
  expect(await Promise.all(readers)).toEqual(["closed", "closed"]);
});
