import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { sampleProject } from "@proctor/score/testing";
import { expect, test } from "vitest";
import { leadsOut } from "./leads-out.ts";

test.each([
  ["no link", {}, false],
  ["a link to a folder of the project", { a: "inner" }, false],
  ["a link to a folder of the project that is still to be made", { a: "later" }, false],
  ["a link to a folder beside it", { a: "../project-2" }, true],
  [
    "a link to a file outside that is still to be made",
    { a: "inner", "inner/b": "../../new" },
    true,
  ],
  [
    "a link that climbs from another link's target",
    { a: "inner", up: "../project-2", "inner/b": "../up/../new" },
    true,
  ],
  ["a loop of links", { a: "a" }, true],
])("whether a write leaves the project is told through %s", (_, links, isOut) => {
  const { root: top } = sampleProject({ "project/inner/.keep": "", "project-2/.keep": "" });
  const root = join(top, "project");
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(root, path));

  expect(leadsOut(root, join(root, "a/b"))).toBe(isOut);
});
