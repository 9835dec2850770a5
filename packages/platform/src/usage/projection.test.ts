import { expect, test } from "vitest";
import { project } from "./projection.ts";

test.each([
  ["a third of a month triples", 100, "2027-04-11T00:00Z", 300, null],
  ["a leap February has 29 days", 140, "2028-02-15T00:00Z", 290, null],
  ["the first minutes count as a day", 10, "2027-04-01T00:01Z", 300, null],
  ["nothing stays nothing", 0, "2027-04-20T00:00Z", 0, null],
  ["a rate past the limit has a day", 250, "2027-04-11T00:00Z", 750, "2027-04-21T00:00Z"],
  ["a limit that was met has none", 500, "2027-04-11T00:00Z", 1500, null],
])("%s", (_, used, now, seconds, runsOut) => {
  expect(project(used, 500, new Date(now))).toMatchObject({
    seconds,
    runsOutAt: runsOut && new Date(runsOut),
  });
});
