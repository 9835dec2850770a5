import * as fc from "fast-check";
import { expect, test } from "vitest";
import { InvalidInputError } from "../access/errors.ts";
import { parseSource } from "./parse-source.ts";

const parse = (typed) => parseSource(typed, "/home/me");

test.each([
  ["\uFEFF https://github.com/acme/shop\r\n", "https://github.com/acme/shop", "acme/shop"],
  ["HTTPS://GitHub.com/acme/shop?tab=readme#top", "https://github.com/acme/shop", "acme/shop"],
  ["git@example.com:team/sub/shop.git", "git@example.com:team/sub/shop.git", "sub/shop"],
  ["work:shop", "work:shop", "shop"],
  ["ssh://git@example.com:2222/shop.git", "ssh://git@example.com:2222/shop.git", "shop"],
  ["~/code/shop/", "/home/me/code/shop", "shop"],
  ["'/srv/my shop'", "/srv/my shop", "my shop"],
  ["/srv/shop.git", "/srv/shop.git", "shop"],
  ["file:///srv/my%20shop", "/srv/my shop", "my shop"],
  ["Example:Python", "example:python", "Python example"],
])("%j is read as %j", (typed, source, name) => {
  expect(parse(typed)).toMatchObject({ source, name });
});

test("every spelling of a repository has one key, and no two repositories share it", () => {
  const repositories = [
    [
      "https://github.com/acme/shop",
      "https://github.com/Acme/Shop.git/",
      "git@github.com:acme/shop.git",
      "ssh://git@GitHub.com:22/acme/shop",
    ],
    ["https://example.com/acme/shop", "https://example.com:443/acme/shop/"],
    ["https://example.com/Acme/shop"],
    ["https://example.com:8443/acme/shop"],
    ["~/shop", "/home/me/shop/", "/home//me/x/../shop/.git", "file:///home/me/shop"],
    ["/home/me/shop.git"],
    ["/home/me/Shop"],
  ];
  const keys = repositories.map((spellings) => [...new Set(spellings.map((s) => parse(s).key))]);
  expect(keys.map((each) => each.length)).toEqual(repositories.map(() => 1));
  expect(new Set(keys.flat()).size).toBe(repositories.length);
});

test.each([
  [" ", "Enter a git URL"],
  ["shop", "relative path"],
  ["../shop", "relative path"],
  ["~other/shop", "relative path"],
  ["github.com/acme/shop", "Start a URL with https://"],
  ["https:/github.com/acme/shop", "needs ://"],
  ["https://github.com/acme/shop/tree/main", "owner/name"],
  ["https://example.com", "no repository"],
  ["https://example.com:port/shop", "not valid"],
  ["ftp://example.com/shop", "Use an https"],
  ["file://server/shop", "file:///path"],
  ["file:///srv/a%00b", "file:///path"],
  ["/", "own folder"],
  ["C:\\code\\shop", "is not a git URL"],
  ["--version", "is not a git URL"],
  ["ext::command", "is not a git URL"],
  ["-v@example.com:shop", "is not a git URL"],
  ["git@example.com:-v", "is not a git URL"],
  ["ssh://-v/shop", "not valid"],
  ["example:rust", "example:python and example:typescript"],
  ["/srv/a\nb", "line break"],
  ["/srv/a\0b", "unprintable"],
])("%j is refused: %s", (typed, message) => {
  expect(() => parse(typed)).toThrow(message);
});

test("a source of more than 2,000 characters is refused", () => {
  expect(() => parse(`/${"a".repeat(2000)}`)).toThrow("longer than 2000");
});

test.each([
  "https://s3cret@example.com/shop",
  "https://me:s3cret@example.com/shop",
  "ssh://me:s3cret@example.com/shop",
  "me:s3cret@example.com:shop",
])("credentials are refused, and not repeated: %s", (typed) => {
  expect(() => parse(typed)).toThrow(/^(?!.*s3cret).*password or token/);
});

test("any text is refused with a message, or gives a source that is harmless and stable", async () => {
  const starts = fc.constantFrom("", "/", "~/", "https://ab/", "ssh://", "file:///", "git@ab:");
  const pieces = fc.constantFrom(
    ..."-:/@.?#' \\".split(""),
    "ext::",
    "ab",
    ".git",
    "%20",
    "..",
    "é",
  );
  let accepted = 0;
  await fc.assert(
    fc.asyncProperty(starts, fc.array(pieces), async (start, rest) => {
      let parsed;
      try {
        parsed = parse(start + rest.join(""));
      } catch (error) {
        expect(error).toBeInstanceOf(InvalidInputError);
        return;
      }
      accepted += 1;
      expect(parsed.source).not.toMatch(/^-|^\w+::/);
      expect(parsed.name).not.toBe("");
      if (parsed.source === parsed.source.trim()) expect(parse(parsed.source)).toEqual(parsed);
    }),
    { seed: 2, numRuns: 5000 },
  );
  expect(accepted).toBeGreaterThan(1000);
});
