import { constants } from "node:fs";
import { open } from "node:fs/promises";

export type UntrustedFile = { bytes: Buffer } | { problem: "not-a-file" | "too-large" };

/** Reads a plain file only: never through a link, and never a pipe, which would block for ever. */
export async function readUntrustedFile(path: string, maxBytes: number): Promise<UntrustedFile> {
  const flags = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
  await using file = await open(path, flags).catch(() => undefined);
  const stats = await file?.stat();
  if (!file || !stats?.isFile()) return { problem: "not-a-file" };
  if (stats.size > maxBytes) return { problem: "too-large" };
  return { bytes: await file.readFile() };
}
