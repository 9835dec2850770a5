import { expect, test } from "vitest";
import { readBody } from "./read-body.ts";

const post = (body, headers) =>
  new Request("http://proctor.invalid", { method: "POST", body, headers, duplex: "half" });

test("the limit counts bytes, not characters", async () => {
  expect(String(await readBody(post("éé"), 4))).toBe("éé");
  expect(await readBody(post("éé."), 4)).toBeNull();
  expect(await readBody(post(null), 4)).toHaveLength(0);
});

test("a body that declares too much is refused before any of it comes", async () => {
  expect(await readBody(post(new ReadableStream(), { "content-length": "5" }), 4)).toBeNull();
});

test("one that never ends is refused once it is over the limit", async () => {
  const endless = new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(1000)) });
  expect(await readBody(post(endless), 1_000_000)).toBeNull();
});
