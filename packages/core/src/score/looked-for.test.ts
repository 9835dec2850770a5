import { expect, test } from "vitest";
import { lookedFor } from "./looked-for.ts";

const FILES = ["main.py", "src/a.py", "src/deep/b.py", "src/broken.py", "src2/c.py"];

test.each([
  [{ wholeRepository: true }, ["main.py", "src/a.py", "src/deep/b.py", "src2/c.py"]],
  [{ paths: ["src"] }, ["src/a.py", "src/deep/b.py"]],
  [{ paths: ["main.py", "src/deep"] }, ["main.py", "src/deep/b.py"]],
  [{}, []],
])("a run of %j looked for %j", (details, files) => {
  const skippedFiles = [{ path: "src/broken.py" }];
  expect(FILES.filter(lookedFor({ ...details, skippedFiles }))).toEqual(files);
});
