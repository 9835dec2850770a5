import { constants } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";

type Problem = { problem: "not-a-file" | "too-large" };

/** Opens a plain file only: never through a link, and never a pipe, which would block for ever. */
export async function openUntrustedFile(
  path: string,
  maxBytes: number,
): Promise<{ file: FileHandle } | Problem> {
  const flags = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
  const file = await open(path, flags).catch(() => undefined);
  const stats = await file?.stat();
  if (file && stats?.isFile() && stats.size <= maxBytes) return { file };
  await file?.close();
  return { problem: stats?.isFile() ? "too-large" : "not-a-file" };
}

export async function readUntrustedFile(
  path: string,
  maxBytes: number,
): Promise<{ bytes: Buffer } | Problem> {
  const opened = await openUntrustedFile(path, maxBytes);
  if ("problem" in opened) return opened;
  await using file = opened.file;
  return { bytes: await file.readFile() };
}
