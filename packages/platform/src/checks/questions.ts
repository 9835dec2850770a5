import { posix } from "node:path";
import {
  changedLineFinder,
  groupMissedFaults,
  verdictOf,
  type Change,
  type FaultGroup,
  type ReportFile,
  type ScoreReport,
} from "@proctor/core";
import type { RunFinding } from "../findings/finding.ts";

/** New missed faults that one test is likely to catch together. */
export interface Question {
  group: FaultGroup;
  /** That of the group's lead. */
  finding: RunFinding;
  source: string;
  /** A line of the group that the change touched, on which it can be annotated. */
  changedLine: number | undefined;
}

const SEVERITY_RANK = { high: 0, medium: 1, low: 2 };

/** What the run brought, and nobody has dismissed. */
export function isNews({ state, dismissed }: RunFinding): boolean {
  return (state === "new" || state === "back") && !dismissed;
}

export function mayBeNews({ uncompared, dismissed }: RunFinding): boolean {
  return uncompared && !dismissed;
}

/** Those that matter most come first: the severe, then public functions, then larger groups. */
export function questionsOf(
  report: ScoreReport,
  findings: RunFinding[],
  change: Change | null,
): Question[] {
  const news = new Map(findings.filter(isNews).map((finding) => [finding.faultId, finding]));
  const withOnlyNews = (file: ReportFile): ReportFile => ({
    ...file,
    mutants: file.mutants.filter(
      ({ id, status }) => news.has(id) || verdictOf(status) !== "missed",
    ),
  });
  const files = Object.entries(report.files).map(([path, file]) => [path, withOnlyNews(file)]);
  const changedLine = change && changedLineFinder(change);
  const rankOf = ({ mutants }: FaultGroup): number =>
    mutants.reduce(
      (best, { id }) => Math.min(best, SEVERITY_RANK[news.get(id)?.severity ?? "low"]),
      2,
    );

  return groupMissedFaults({ files: Object.fromEntries(files) })
    .sort((a, b) => rankOf(a) - rankOf(b))
    .flatMap((group) => {
      const { path, lead, firstLine, lastLine } = group;
      const finding = news.get(lead.id);
      const line =
        changedLine?.(path, lead.location.start.line, lead.location.end.line) ??
        changedLine?.(path, firstLine, lastLine);
      const source = report.files[path]?.source ?? "";
      return finding ? [{ group, finding, source, changedLine: line }] : [];
    });
}

/**
 * Gives the file where a test for a group belongs: the one with most tests that ran its lead, else
 * most that ran its function, else its file. With none of those, the one named after its file.
 */
export function nearestTestFinder(report: ScoreReport): (group: FaultGroup) => string | undefined {
  const testFiles = Object.entries(report.testFiles);
  const fileOf = new Map(
    testFiles.flatMap(([path, { tests }]) => tests.map(({ id }) => [id, path])),
  );
  return ({ path, lead, enclosing }) => {
    const inFile = report.files[path]?.mutants ?? [];
    const inFunction = inFile.filter((mutant) => mutant.enclosing === enclosing);
    for (const mutants of [[lead], inFunction, inFile]) {
      const ids = mutants.flatMap(({ coveredBy = [], killedBy = [] }) => [
        ...coveredBy,
        ...killedBy,
      ]);
      const byFile = Map.groupBy(ids, (id) => fileOf.get(id));
      const [most] = [...byFile].sort((a, b) => b[1].length - a[1].length);
      if (most?.[0]) return most[0];
    }
    const name = posix.parse(path).name.toLowerCase();
    const paths = testFiles.map(([each]) => each);
    const namesake = paths.find((each) => posix.basename(each).toLowerCase().includes(name));
    return namesake ?? (paths.length === 1 ? paths[0] : undefined);
  };
}
