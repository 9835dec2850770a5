import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder, writeFiles } from "../checkout/fixtures/repositories.ts";
import { repositoryFiles } from "./repository-files.ts";

test("reads a link only if it stays inside the checkout", async () => {
  const outside = writeFiles(temporaryFolder(), { secret: "s3cret" });
  const checkout = writeFiles(temporaryFolder(), { "config/real": "inside" });
  const links = {
    inside: "config/real",
    file: join(outside, "secret"),
    folder: outside,
    loop: "loop",
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(checkout, name));

  const files = await repositoryFiles(checkout);
  expect(files.read("inside")).toBe("inside");
  for (const path of ["file", "folder", "folder/secret", "loop"])
    expect(files.read(path)).toBeUndefined();
});

test.each(["utf8", "utf16le"])(
  "reads %s with a byte order mark as plain text",
  async (encoding) => {
    const checkout = temporaryFolder();
    writeFileSync(join(checkout, "requirements.txt"), "\uFEFFpytest", encoding);
    expect((await repositoryFiles(checkout)).read("requirements.txt")).toBe("pytest");
  },
);
