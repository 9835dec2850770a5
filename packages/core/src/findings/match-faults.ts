import { lookedFor } from "../score/looked-for.ts";
import type { ReportFile, ScoreReport } from "../score/report.ts";
import { codeTokens } from "./code-tokens.ts";
import { movedUnits, type Stray } from "./moved-units.ts";
import { pairBy } from "./pair-by.ts";
import { unitsOf, type Sighting, type Unit } from "./sightings.ts";

type Files = [path: string, file: ReportFile][];

/**
 * How the faults of one function are matched, the surest way first. Surroundings come before the
 * fingerprint, because a twin's fingerprint passes to another when a third is added above them.
 */
const KEYS: ((fault: Sighting) => string)[] = [
  ({ edit, before, after }) => [edit, before, after].join("\n"),
  ({ edit, line, before }) => [edit, line, before].join("\n"),
  ({ edit, line, after }) => [edit, line, after].join("\n"),
  ({ edit, line, near }) => [edit, line, near].join("\n"),
  ({ edit, line }) => [edit, line].join("\n"),
  ({ edit, near }) => [edit, near].join("\n"),
  ({ fingerprint }) => fingerprint,
  // A block that starts as it did, with something changed further down.
  ({ operator, line, opening }) => [operator, line, opening].join("\n"),
];

/** For each fault of `report` that `other` has too, its fingerprint there. None is given twice. */
export function matchFaults(other: ScoreReport, report: ScoreReport): Map<string, string> {
  const matches = new Map<string, string>();
  for (const [path, { source, mutants }] of Object.entries(report.files)) {
    if (other.files[path]?.source !== source) continue;
    for (const { id } of mutants) matches.set(id, id);
  }

  const taken = new Set<Sighting>();
  const isFree = (fault: Sighting): boolean => !taken.has(fault);
  function match(before: Unit, after: Unit): void {
    const { pairs } = pairBy(before.faults.filter(isFree), after.faults.filter(isFree), KEYS);
    for (const [earlier, later] of pairs) {
      matches.set(later.fingerprint, earlier.fingerprint);
      taken.add(earlier).add(later);
    }
  }

  const changed = [changedFiles(other, report), changedFiles(report, other)] as const;
  const renamed = inOnlyOne(namesIn(changed[0]), namesIn(changed[1]));
  const [before = [], after = []] = changed.map((files) =>
    files.flatMap(([path, file]) => unitsOf(path, file, renamed)),
  );
  const lasting = pairBy(before, after, [({ path, enclosing }) => `${path}\0${enclosing}`]);
  for (const pair of lasting.pairs) match(...pair);

  const whole = new Set([...lasting.before, ...lasting.after]);
  const strays = (units: Unit[]): Stray[] =>
    units
      .map((unit) => ({ ...unit, faults: unit.faults.filter(isFree), isWhole: whole.has(unit) }))
      .filter(({ faults }) => faults.length > 0);
  for (const pair of movedUnits(strays(before), strays(after))) match(...pair);
  return matches;
}

/** Those that `other` has with another text, or looked for and did not find. */
function changedFiles(report: ScoreReport, { files, proctor }: ScoreReport): Files {
  const wasLookedFor = lookedFor(proctor);
  return Object.entries(report.files).filter(([path, { source }]) =>
    files[path] ? files[path].source !== source : wasLookedFor(path),
  );
}

function namesIn(files: Files): Set<string> {
  const names = files.flatMap(([, { mutants }]) => mutants.map(({ enclosing = "" }) => enclosing));
  return new Set(
    [...new Set(names)].flatMap((name) => codeTokens(name.replaceAll(".", " ")).tokens),
  );
}

function inOnlyOne(a: Set<string>, b: Set<string>): Set<string> {
  return new Set([...a, ...b].filter((name) => a.has(name) !== b.has(name)));
}
