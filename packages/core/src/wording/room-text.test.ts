import { expect, test } from "vitest";
import { awaitsText, evidencePlace, mustsText, roomStateText, stepText } from "./room-text.ts";

test.each([
  ["waiting", "Waiting"],
  ["building", "Building the room"],
  ["scene", "Setting the scene"],
  ["room", "The newcomer works"],
  ["live-check", "Live check"],
  ["judging", "Judging"],
  ["ended", "Ended"],
])("a room with no outcome goes by its phase, %s", (phase, text) => {
  expect(roomStateText({ phase, outcome: null })).toBe(text);
});

test.each(["Done", "Unfinished", "Breached", "Failed", "Skipped", "Cancelled"])(
  "a room that has ended is %s",
  (text) => {
    expect(roomStateText({ phase: "ended", outcome: text.toLowerCase() })).toBe(text);
  },
);

test.each([
  [[], ""],
  [["met"], "1 of 1 Must met"],
  [["broken"], "0 of 1 Must met, 1 broken"],
  [["unknown", "met", "broken", "unknown"], "1 of 4 Musts met, 1 broken, 2 unknown"],
])("the Musts %j read %j", (results, text) => {
  expect(mustsText({ results: results.map((result) => ({ result })) })).toBe(text);
});

test.each([
  [{ intent: "Look around", action: "keys", keys: ["Down", "r"] }, "app keys Down r"],
  [{ size: 3, where: { x: 1 } }, 'app 3 {"x":1}'],
  ["ls\n  -l", "app ls -l"],
  [null, "app null"],
  ["a".repeat(196), `app ${"a".repeat(196)}`],
  ["a".repeat(197), `app ${"a".repeat(195)}…`],
])("a step is one line of up to 200 characters, without its intent (%#)", (input, text) => {
  expect(stepText({ tool: "app", input })).toBe(text);
});

test.each([
  [{ source: "reply" }, "the reply"],
  [{ source: "step", step: 4 }, "step 4"],
  [{ source: "step" }, "step ?"],
  [{ source: "screen", step: 4 }, "the screen at step 4"],
  [{ source: "file", path: "a.md", line: 12 }, "a.md:12"],
  [{ source: "file", path: "a.md" }, "a.md"],
  [{ source: "file" }, "a file"],
])("the evidence %j is at %j", (evidence, place) => expect(evidencePlace(evidence)).toBe(place));

const awaits = [
  { room: "a", cleanRuns: 1 },
  { room: "b", cleanRuns: 3 },
];
const GOES = "It goes after 1 clean run of a and 3 clean runs of b.";

test.each([
  [{ awaits: [], isOnAndOff: true }, ""],
  [{ awaits }, GOES],
  [
    { awaits, isUnexplained: true },
    `Not seen last time, but the docs that it cites are unchanged. ${GOES}`,
  ],
  [{ awaits, isUnexplained: true, isOnAndOff: true }, `Seen only now and then. ${GOES}`],
])("a finding says what it awaits, and why (%#)", (finding, text) =>
  expect(awaitsText(finding)).toBe(text),
);
