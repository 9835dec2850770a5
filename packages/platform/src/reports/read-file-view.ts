import {
  type Mutant,
  type ReportFile,
  type ScoreReport,
  groupsInFile,
  inSourceOrder,
  isOutOfScope,
  verdictOf,
} from "@proctor/core";
import { readBlob, type RunRow, type Transaction } from "@proctor/db";
import { found } from "../access/errors.ts";
import type { Disclosure } from "./disclosure.ts";
import { inScope } from "./in-scope.ts";
import type { FaultView, FileView, TestView } from "./report-views.ts";
import { readManifest, type Manifest } from "./stored-report.ts";

type TestFiles = ScoreReport["testFiles"];

interface FileParts {
  listed: Manifest["files"][number];
  stored: ReportFile;
  testFiles: TestFiles;
}

export async function readFileView(
  tx: Transaction,
  run: RunRow,
  path: string,
  disclosure: Disclosure,
): Promise<FileView> {
  const { files, testsHash } = await readManifest(tx, run);
  const listed = found(files.find((file) => file.path === path));
  const stored = await readBlob<ReportFile>(tx, run, listed.hash);
  const testFiles: TestFiles = disclosure.includeSource ? await readBlob(tx, run, testsHash) : {};
  return fileViewOf({ listed, stored, testFiles }, disclosure);
}

/** Shares are built here too: name each field, and never spread what was stored. */
export function fileViewOf(
  { listed, stored, testFiles }: FileParts,
  disclosure: Disclosure,
): FileView {
  const { path } = listed;
  const { source } = stored;
  const mutants = stored.mutants.filter((mutant) => !isOutOfScope(mutant)).sort(inSourceOrder);

  const summary = { path, language: listed.language, tally: inScope(listed) };
  if (!disclosure.includeSource) {
    return { ...summary, source: null, faults: mutants.map(withoutSource), tests: null };
  }
  const leadIds = new Map(
    groupsInFile(path, stored).flatMap((group) =>
      group.mutants.map(({ id }) => [id, group.lead.id] as const),
    ),
  );
  return {
    ...summary,
    source,
    faults: mutants.map((mutant, index) => ({
      ...withoutSource(mutant, index),
      id: mutant.id,
      description: mutant.description,
      replacement: mutant.replacement,
      statusReason: disclosure.message(mutant.statusReason),
      enclosing: mutant.enclosing ?? null,
      leadId: leadIds.get(mutant.id) ?? null,
      coveredBy: mutant.coveredBy ?? [],
      killedBy: mutant.killedBy ?? [],
    })),
    tests: testsNamedBy(mutants, testFiles),
  };
}

function withoutSource(mutant: Mutant, index: number): FaultView {
  return {
    // A fingerprint is a hash of a few tokens of source, which could be found by guessing.
    id: String(index + 1),
    operator: mutant.mutatorName,
    location: mutant.location,
    status: mutant.status,
    verdict: verdictOf(mutant.status),
    coveredByCount: mutant.coveredBy?.length ?? 0,
    description: null,
    replacement: null,
    statusReason: null,
    enclosing: null,
    leadId: null,
    coveredBy: null,
    killedBy: null,
  };
}

function testsNamedBy(mutants: Mutant[], testFiles: TestFiles): TestView[] {
  const named = new Set(
    mutants.flatMap(({ coveredBy = [], killedBy = [] }) => [...coveredBy, ...killedBy]),
  );
  return Object.entries(testFiles).flatMap(([file, { tests }]) =>
    tests.filter(({ id }) => named.has(id)).map(({ id, name }) => ({ id, name, file })),
  );
}
