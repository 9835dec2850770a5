import { identifyFaults } from "../../packages/core/src/index.ts";
import type { IdentifiedReport, Mutant } from "../../packages/core/src/index.ts";
import type { Commit } from "./history.ts";
import { untouchedFaults } from "./untouched.ts";

/** A fault counts once for each commit that leaves it alone. */
export interface Kept {
  faults: number;
  byId: number;
  byFingerprint: number;
}

interface Figures {
  everywhere: Kept;
  inChangedFiles: Kept;
  /** How often a commit gave one id to two faults. */
  shared: number;
  lost: string[];
}

const idOf = ({ aliases }: IdentifiedReport, { id }: Mutant): string => aliases.get(id) ?? id;

/** Gives ids commit by commit, as the service does, with every fault taken for a finding. */
export function followIds(folder: string, commits: Commit[]): Figures {
  const none = (): Kept => ({ faults: 0, byId: 0, byFingerprint: 0 });
  const figures: Figures = { everywhere: none(), inChangedFiles: none(), shared: 0, lost: [] };
  const known = new Map<string, string>();
  let before: (Commit & IdentifiedReport) | undefined;
  for (const commit of commits) {
    const aliases = identifyFaults(commit.report, before ? [before] : [], known);
    const after = { ...commit, aliases };
    for (const [fingerprint, id] of aliases)
      if (!known.has(fingerprint)) known.set(fingerprint, id);
    const ids = Object.values(commit.report.files).flatMap(({ mutants }) =>
      mutants.map((mutant) => idOf(after, mutant)),
    );
    figures.shared += ids.length - new Set(ids).size;
    if (before) count(figures, untouchedFaults(folder, before, after), before, after);
    before = after;
  }
  return figures;
}

function count(
  figures: Figures,
  untouched: [Mutant, Mutant][],
  before: IdentifiedReport,
  after: Commit & IdentifiedReport,
): void {
  for (const [earlier, later] of untouched) {
    const keptId = idOf(before, earlier) === idOf(after, later);
    // A file that did not change is parsed once, so its faults are the very same objects.
    for (const kept of [
      figures.everywhere,
      ...(earlier === later ? [] : [figures.inChangedFiles]),
    ]) {
      kept.faults += 1;
      kept.byId += Number(keptId);
      kept.byFingerprint += Number(earlier.id === later.id);
    }
    if (keptId) continue;
    const move = `${earlier.enclosing} → ${later.enclosing}`;
    const place = `${after.sha.slice(0, 8)} line ${later.location.start.line}`;
    figures.lost.push(`${place} (${move}): ${later.description}`);
  }
}
