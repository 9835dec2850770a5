import {
  isOutOfScope,
  projectScores,
  tally,
  type Tally,
  verdictOf,
  type ReportFile,
  type ScoreReport,
} from "@proctor/core";
import {
  readBlob,
  readBlobs,
  toBlob,
  writeBlobs,
  type BlobOwner,
  type JsonBlob,
  type RunRow,
  type Transaction,
} from "@proctor/db";
import { found } from "../access/errors.ts";
import type { FileSummary, RunOverview } from "./report-views.ts";

/**
 * A report is a blob for each file, one for its tests, and this one, which names the others and
 * holds enough for the overview. A file that did not change between runs is stored once.
 */
export interface Manifest {
  version: 1;
  head: Omit<ScoreReport, "files" | "testFiles">;
  /** `outOfScope` is the part of `tally.unexamined` that nobody asked about, where there is any. */
  files: (FileSummary & { hash: string; outOfScope?: number })[];
  /** One for each of the projects in `head`. */
  projects?: { name: string; tally: Tally }[];
  testsHash: string;
  testCount: number;
  skippedFaults: RunOverview["skippedFaults"];
  /** For another tool's report, whose `head` can say only roughly where it looked: see `Upload`. */
  scopeHash?: string;
}

/** Returns the manifest's hash. */
export async function storeReport(
  tx: Transaction,
  owner: BlobOwner,
  report: ScoreReport,
  scopeHash?: string,
): Promise<string> {
  const { manifest, blobs } = splitReport(report);
  const listing = toBlob({ ...manifest, ...(scopeHash && { scopeHash }) });
  await writeBlobs(tx, owner, [listing, ...blobs]);
  return listing.hash;
}

/** The manifest, and the blobs that it names. */
export function splitReport({ files, testFiles, ...head }: ScoreReport): {
  manifest: Manifest;
  blobs: JsonBlob[];
} {
  const parts = Object.entries(files).map(([path, file]) => ({ path, file, blob: toBlob(file) }));
  const tests = toBlob(testFiles);
  const manifest: Manifest = {
    version: 1,
    head,
    files: parts.map(({ path, file, blob }) => ({
      path,
      language: file.language,
      tally: tally(file.mutants),
      hash: blob.hash,
      outOfScope: file.mutants.filter(isOutOfScope).length || undefined,
    })),
    ...(head.proctor.projects && {
      projects: projectScores({ files, ...head }).map(({ name, tally }) => ({ name, tally })),
    }),
    testsHash: tests.hash,
    testCount: Object.values(testFiles).reduce((sum, file) => sum + file.tests.length, 0),
    skippedFaults: countSkippedFaults(Object.values(files)),
  };
  return { manifest, blobs: [tests, ...parts.map(({ blob }) => blob)] };
}

/** Not found unless the run succeeded. */
export function readManifest(tx: Transaction, run: RunRow): Promise<Manifest> {
  return readBlob<Manifest>(tx, run, found(run.reportHash));
}

export async function readReport(tx: Transaction, run: RunRow): Promise<ScoreReport> {
  const { head, files, testsHash } = await readManifest(tx, run);
  const hashes = files.map(({ hash }) => hash);
  const contents = await readBlobs<ReportFile>(tx, run, hashes);
  return {
    ...head,
    files: Object.fromEntries(files.map(({ path }, index) => [path, found(contents[index])])),
    testFiles: await readBlob(tx, run, testsHash),
  };
}

function countSkippedFaults(files: ReportFile[]): Manifest["skippedFaults"] {
  const groups = new Map<string, Manifest["skippedFaults"][number]>();
  for (const { status, statusReason: reason = null } of files.flatMap((file) => file.mutants)) {
    const verdict = verdictOf(status);
    if (verdict === "caught" || verdict === "missed") continue;
    const key = `${verdict} ${reason}`;
    groups.set(key, { verdict, reason, count: (groups.get(key)?.count ?? 0) + 1 });
  }
  return [...groups.values()];
}
