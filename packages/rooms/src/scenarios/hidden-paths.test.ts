import { hiddenPaths } from "./hidden-paths.ts";
import { expect, test } from "vitest";

test("the scenarios and config of every product in a workspace are hidden, and nothing of a product", () => {
  const files = {
    "README.md": "",
    "cli/proctor.yaml": "rooms: { scenarios: trials }",
    "cli/trials/01_a.md": "",
    "old/proctor.yaml": "rooms: [",
    "qa/scenarios/01_b.md": "",
    "site/qa/scenarios/01_c.md": "",
    "aqa/scenarios/kept.md": "",
  };
  expect(hiddenPaths({ paths: Object.keys(files), read: (path) => files[path] }).sort()).toEqual([
    ".git",
    ".proctor",
    "cli/.proctor",
    "cli/proctor.yaml",
    "cli/trials",
    "old/.proctor",
    "old/proctor.yaml",
    "qa/scenarios",
    "site/qa/scenarios",
  ]);
});
