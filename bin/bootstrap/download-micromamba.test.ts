import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { downloadMicromamba } from "./download-micromamba.mjs";

const PROGRAM = "the program's bytes";
const CHECKSUM = createHash("sha256").update(PROGRAM).digest("hex");

/** Like a release page, it redirects to where each file is stored. */
async function releasePage(files) {
  const server = createServer((request, response) => {
    const [, area, name] = request.url.split("/");
    if (area === "release") response.writeHead(302, { location: `/stored/${name}` }).end();
    else response.writeHead(name in files ? 200 : 404).end(files[name]);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const folder = mkdtempSync(join(tmpdir(), "proctor-download-"));
  onTestFinished(() => {
    server.close();
    rmSync(folder, { recursive: true });
  });
  const options = {
    release: `http://127.0.0.1:${server.address().port}/release/`,
    destination: join(folder, "micromamba"),
  };
  return { folder, ...options, download: (machine) => downloadMicromamba({ ...options, machine }) };
}

test.each([
  ["linux x64", "micromamba-linux-64", CHECKSUM],
  ["darwin arm64", "micromamba-osx-arm64", `${CHECKSUM}  micromamba-osx-arm64\n`],
])("saves the program for %s, ready to run", async (machine, asset, checksum) => {
  const { download, destination } = await releasePage({
    [asset]: PROGRAM,
    [`${asset}.sha256`]: checksum,
  });
  await download(machine);
  expect(readFileSync(destination, "utf8")).toBe(PROGRAM);
  expect(statSync(destination).mode & 0o100).toBe(0o100);
});

test.each([
  [
    "a damaged program",
    "linux x64",
    { "micromamba-linux-64": "damaged", "micromamba-linux-64.sha256": CHECKSUM },
    "does not match its checksum",
  ],
  ["a program with no checksum", "linux x64", { "micromamba-linux-64": PROGRAM }, "HTTP 404"],
  ["an unknown machine", "aix ppc64", {}, "no micromamba to download for aix ppc64"],
])("keeps nothing of %s", async (_, machine, files, message) => {
  const { download, folder } = await releasePage(files);
  await expect(download(machine)).rejects.toThrow(message);
  expect(readdirSync(folder)).toEqual([]);
});
