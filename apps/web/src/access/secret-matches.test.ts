import { expect, test } from "vitest";
import { secretMatches } from "./secret-matches.ts";

test("the secret matches, even when pasted with a space after it", () => {
  expect(secretMatches("s3cret", "s3cret")).toBe(true);
  expect(secretMatches("s3cret ", "s3cret")).toBe(true);
});

test.each(["s3cre", "s3crets", "S3CRET", "", null, undefined, ["s3cret"]])(
  "%j does not match",
  (given) => {
    expect(secretMatches(given, "s3cret")).toBe(false);
  },
);

test("nothing matches while no secret is set", () => {
  expect(secretMatches("", "")).toBe(false);
  expect(secretMatches("undefined", undefined)).toBe(false);
});
