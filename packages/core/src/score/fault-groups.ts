import { publicNameTest } from "./public-names.ts";
import type { Mutant, ReportFile, ScoreReport } from "./report.ts";
import { verdictOf } from "./tally.ts";

/** Missed faults that ask the same question, so that one new test is likely to catch them all. */
export interface FaultGroup {
  path: string;
  enclosing: string | undefined;
  isPublic: boolean;
  /** No test runs any of them. */
  unreached: boolean;
  firstLine: number;
  lastLine: number;
  /** The one to show for all: the largest edit, among those that a test ran if there are any. */
  lead: Mutant;
  /** In source order, the lead included. */
  mutants: Mutant[];
}

/** Public functions first, then the larger groups, then by place. */
export function groupMissedFaults(report: Pick<ScoreReport, "files">): FaultGroup[] {
  return Object.entries(report.files)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([path, file]) => groupsInFile(path, file))
    .sort((a, b) => Number(b.isPublic) - Number(a.isPublic) || b.mutants.length - a.mutants.length);
}

/**
 * In source order. Within one function, a missed fault joins the group before it when:
 * - it starts on a line that the group already spans; or
 * - no test runs it, and it goes on from code that no test runs or from a branch never taken.
 */
export function groupsInFile(path: string, file: ReportFile): FaultGroup[] {
  const isPublic = publicNameTest(file);
  const groups: FaultGroup[] = [];
  const latest = new Map<string | undefined, { group: FaultGroup; untestedThrough: number }>();

  for (const mutant of file.mutants.toSorted(inSourceOrder)) {
    const { enclosing, status, location } = mutant;
    const { start, end } = location;
    const verdict = verdictOf(status);
    let open = latest.get(enclosing);
    if (verdict === "caught" && open && start.line > open.group.lastLine) latest.delete(enclosing);
    if (verdict !== "missed") continue;

    const unreached = status === "NoCoverage";
    const reach = open && Math.max(open.group.lastLine, unreached ? open.untestedThrough : 0);
    if (!open || start.line > (reach ?? 0)) {
      const place = { path, enclosing, firstLine: start.line, lastLine: end.line };
      const group = {
        ...place,
        isPublic: isPublic(enclosing),
        unreached,
        lead: mutant,
        mutants: [],
      };
      open = { group, untestedThrough: 0 };
      latest.set(enclosing, open);
      groups.push(group);
    }
    join(open.group, mutant);
    if (unreached) open.untestedThrough = Infinity;
    else if (switchesBranchOff(mutant)) open.untestedThrough = end.line + 1;
  }
  return groups;
}

function join(group: FaultGroup, mutant: Mutant): void {
  const wasRun = mutant.status !== "NoCoverage";
  const leads = wasRun === group.unreached ? wasRun : isLarger(mutant, group.lead);
  if (leads) group.lead = mutant;
  group.mutants.push(mutant);
  group.unreached &&= !wasRun;
  group.lastLine = Math.max(group.lastLine, mutant.location.end.line);
}

function switchesBranchOff({ mutatorName, replacement }: Mutant): boolean {
  return mutatorName === "ConditionalExpression" && /^\s*false\s*$/i.test(replacement);
}

export function inSourceOrder({ location: a }: Mutant, { location: b }: Mutant): number {
  return a.start.line - b.start.line || a.start.column - b.start.column;
}

function isLarger({ location: a }: Mutant, { location: b }: Mutant): boolean {
  const lines = a.end.line - a.start.line - (b.end.line - b.start.line);
  return (lines || a.end.column - a.start.column - (b.end.column - b.start.column)) > 0;
}
