import { expect, test } from "vitest";
import { foldAlike } from "./fold-alike.ts";

test.each([
  [
    "a lead takes its group, wherever it stands in it",
    { a: "b", b: "b", c: "c", d: "b" },
    ["b: a d", "c: "],
  ],
  ["the first of a group stands in for a lead on another page", { a: "z", b: "z" }, ["a: b"]],
  ["faults with no lead stay apart", { a: null, b: null }, ["a: ", "b: "]],
])("%s", (_, leads, expected) => {
  const folded = foldAlike(Object.entries(leads).map(([id, leadId]) => ({ id, leadId })));
  const text = ({ lead, alike }) => `${lead.id}: ${alike.map(({ id }) => id).join(" ")}`;
  expect(folded.map(text)).toEqual(expected);
});
