import * as fc from "fast-check";
import { expect, test } from "vitest";
import { eventReader } from "./event-reader.ts";

function read(pieces) {
  const seen = { events: [], other: "" };
  const add = eventReader(
    (event) => seen.events.push(event),
    (text) => (seen.other += text),
  );
  for (const piece of pieces) add(piece);
  return seen;
}

test("reads the same events however the output is cut", async () => {
  const event = { type: "progress", phase: "baseline", message: "Running é" };
  const text = `noise\n${JSON.stringify(event)}\n{"type":"unknown"}\n${JSON.stringify(event)}\r\n`;
  const property = fc.property(fc.array(fc.nat(text.length)), (points) => {
    const cuts = [0, ...points.toSorted((a, b) => a - b)];
    const pieces = cuts.map((start, index) => text.slice(start, cuts[index + 1]));
    expect(read(pieces)).toEqual({ events: [event, event], other: 'noise\n{"type":"unknown"}\n' });
  });
  await fc.assert(property, { seed: 1 });
});

test("bounds a failure, and drops what a database would refuse", () => {
  const long = "x".repeat(100_000);
  const failure = {
    kind: "red-baseline",
    message: "a\0b",
    details: Array(500).fill("d"),
    advice: long,
    log: `${long}end`,
  };
  const [{ failure: bounded }] = read([`${JSON.stringify({ type: "failed", failure })}\n`]).events;
  expect(bounded).toMatchObject({ message: "ab", log: expect.stringMatching(/end$/) });
  expect(JSON.stringify(bounded).length).toBeLessThan(20_000);
});
