import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { digest } from "./statistics.ts";

/** Changes when any file under the folder does, apart from Python's bytecode. */
export function folderDigest(folder: string): string {
  const entries = readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name !== "__pycache__")
    .toSorted((a, b) => a.name.localeCompare(b.name))
    .map((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return [entry.name, folderDigest(path)];
      return [entry.name, entry.isFile() && readFileSync(path, "base64")];
    });
  return digest(entries);
}
