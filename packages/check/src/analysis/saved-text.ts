import { readFile, stat } from "node:fs/promises";
import { RunFailure, badUsage } from "@proctor/core";

export const MAX_REPORT_BYTES = 100 << 20;

/** PowerShell's `>` writes UTF-16, and other Windows tools a BOM. */
export function decodeSaved(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) {
    return new TextDecoder("utf-16le").decode(bytes);
  }
  const isBigEndian = (first === 0xfe && second === 0xff) || (first === 0 && second !== 0);
  return new TextDecoder(isBigEndian ? "utf-16be" : "utf-8").decode(bytes);
}

/** A file that the user named. `advice` says how to get one. */
export async function readSaved(path: string, advice: string): Promise<string> {
  const found = await stat(path).catch(() => undefined);
  if (!found || found.isDirectory()) {
    const message = found ? `${path} is a folder, not a file.` : `${path} does not exist.`;
    throw badUsage(message, advice);
  }
  if (found.size > MAX_REPORT_BYTES) {
    throw new RunFailure({
      kind: "limit-reached",
      message: `${path} is larger than ${MAX_REPORT_BYTES >> 20} MB.`,
      advice: "Split the run into shards, and give each shard's report.",
    });
  }
  return decodeSaved(await readFile(path));
}
