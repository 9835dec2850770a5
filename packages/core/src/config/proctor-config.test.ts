import { expect, test } from "vitest";
import { parseConfig } from "./proctor-config.ts";

const TEXT = "test: npm test\nscore:\n  paths: src\n  exclude:\n    - src/gen\n  budget: 30\n";

test.each(["", "# Nothing yet.\n", "score:\n", "\ufeff", "---\n"])(
  "%j gives the defaults",
  (text) => {
    expect(parseConfig(text).score).toMatchObject({ paths: [], exclude: [], budget: 600 });
  },
);

test.each([
  ["as it is", TEXT],
  ["with a BOM", `\ufeff${TEXT}`],
  ["with CRLF", TEXT.replaceAll("\n", "\r\n")],
  ["with trailing spaces and blank lines", TEXT.replaceAll("\n", " \t\n\n")],
  ["with comments", TEXT.replaceAll("\n", " # why\n")],
  ["with no last line end", TEXT.trimEnd()],
])("a file %s is read the same", (_, text) => {
  expect(parseConfig(text)).toMatchObject({
    test: "npm test",
    score: { paths: ["src"], exclude: ["src/gen"], budget: 30 },
  });
});

test.each([
  ["score:\n  budget: 0", "line 2: score.budget"],
  ["score:\r\n  path: src", "line 2: score.path"],
  ["score:\n\tpaths: src", "line 2"],
  ["test: a\ntest: b", "line 2"],
  ["test: *missing", "missing"],
  ["- a", "line 1"],
])("%j is refused, naming %j", (text, detail) => {
  const failure = expect.objectContaining({
    kind: "bad-config",
    details: expect.arrayContaining([expect.stringContaining(detail)]),
  });
  expect(() => parseConfig(text)).toThrow(expect.objectContaining({ failure }));
});
