import { sampleProject } from "@proctor/score/testing";
import { expect, test } from "vitest";
import { docsProblems } from "./docs-problems.ts";

const surface = [
  "proctor",
  "proctor score",
  "proctor score argument 1",
  "proctor score --base VALUE",
  "proctor rooms",
  "proctor rooms run",
];

function problemsIn(text) {
  const { root } = sampleProject({
    "docs/a.md": text,
    "docs/b.md": "## A room's `key`s",
    "bin/start": "",
  });
  return docsProblems("docs/a.md", { root, surface, scripts: ["bench"] }).map((problem) =>
    problem.slice(11),
  );
}

test("links, paths and commands that exist are no problem", () => {
  const text =
    "# Top\n[a](#top) [b](b.md#a-rooms-keys) `bin/start` `npm run bench`\n```sh\nproctor score src --base main # --no\n```";
  expect(problemsIn(text)).toEqual([]);
});

test.each([
  ["| x |\n|---|\n| [c](c.md) |", "the link to c.md leads nowhere"],
  ["[b](b.md#keys)", "the link to b.md#keys names no heading"],
  ["`bin/stop`", "there is no bin/stop"],
  ["`proctor rooms walk`", "there is no command proctor rooms walk"],
  ["```sh\ncd x && proctor score --bases main\n```", "proctor score has no --bases"],
  ["`npm run benches`", "there is no script benches"],
  ["`npx proctor score`", "the package named proctor on npm is not this one"],
])("%j is one", (text, problem) => {
  expect(problemsIn(text)).toEqual([problem]);
});
