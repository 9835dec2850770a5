import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { SourceFile } from "../faults/fault.ts";
import { type FileFaults, findFaults } from "../faults/find-faults.ts";
import { type DecodedSource, UndecodableSource, decodeSource } from "../faults/source-encoding.ts";
import type { SkippedFile } from "../projects/find-projects.ts";
import { languageOf } from "./source-paths.ts";

const MAX_SOURCE_BYTES = 5_000_000;

export interface ScoredFile extends FileFaults, Pick<DecodedSource, "encode"> {
  source: SourceFile;
}

/** The files that hold a fault, and those that are left out. */
export async function readSources(
  root: string,
  paths: readonly string[],
): Promise<{ files: ScoredFile[]; skippedFiles: SkippedFile[] }> {
  const files: ScoredFile[] = [];
  const skippedFiles: SkippedFile[] = [];
  for (const path of paths) {
    const language = languageOf(path);
    const file = language && (await readScoredFile(root, { path, language }));
    if (file && "reason" in file) skippedFiles.push({ path, ...file });
    else if (file && file.faults.length > 0) files.push(file);
  }
  return { files, skippedFiles };
}

function gap(reason: string): Omit<SkippedFile, "path"> {
  return { reason, gap: true };
}

/** The file with its faults, or why it is left out. */
async function readScoredFile(
  root: string,
  file: Omit<SourceFile, "text">,
): Promise<ScoredFile | Omit<SkippedFile, "path">> {
  const absolute = join(root, file.path);
  const stats = statSync(absolute, { throwIfNoEntry: false });
  if (!stats) return gap("A setup command removed it");
  if (stats.size > MAX_SOURCE_BYTES) return gap("Larger than 5 MB");
  try {
    const { text, encode } = await decodeSource(readFileSync(absolute), file.language);
    const source = { ...file, text };
    const found = await findFaults(source);
    if ("skipReason" in found) return { reason: found.skipReason, gap: !found.onPurpose };
    return { ...found, source, encode };
  } catch (error) {
    if (error instanceof UndecodableSource) return gap(error.message);
    throw error;
  }
}
