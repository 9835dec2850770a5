import type { Cell } from "./cells.ts";

interface Position {
  line: number;
  column: number;
}

interface Mutant {
  location: { start: Position; end: Position };
  replacement: string;
  status: string;
  statusReason?: string;
  killedBy?: string[];
  coveredBy?: string[];
}

export interface Report {
  files: Record<string, { source: string; mutants: Mutant[] }>;
  proctor: { runners: { name: string; version: string }[] };
}

/** `known` gives an outcome for each of some edited lines. Returns the differences. */
export function compareReport(
  report: Report,
  runner: Cell["runner"],
  known: Record<string, string>,
): string[] {
  const outcomes = new Map(
    Object.values(report.files).flatMap(({ source, mutants }) =>
      mutants.map((mutant) => [editedLine(source, mutant), outcomeOf(mutant)]),
    ),
  );
  const problems = Object.entries(known)
    .filter(([line, outcome]) => outcomes.get(line) !== outcome)
    .map(([line, outcome]) => `${line}: ${outcomes.get(line) ?? "not planted"}, not ${outcome}`);
  const wanted = `${runner.name} ${runner.major}.`;
  const ran = report.proctor.runners.map(({ name, version }) => `${name} ${version}`).join();
  return ran.startsWith(wanted) ? problems : [`It ran ${ran}, not ${wanted}x`, ...problems];
}

function editedLine(source: string, { location: { start, end }, replacement }: Mutant): string {
  const lines = source.split("\n");
  const head = lines[start.line - 1]?.slice(0, start.column - 1);
  return `${head}${replacement}${lines[end.line - 1]?.slice(end.column - 1)}`.trim();
}

/** Only a warm runner knows which tests ran a fault, or that a loop would never end. */
function outcomeOf({ status, statusReason = "", killedBy, coveredBy }: Mutant): string {
  if (status === "Killed" && killedBy?.length) return "caught";
  if (status === "Killed" && statusReason.includes("TS")) return "a type error";
  if (status === "Timeout" && statusReason.includes("loop")) return "endless";
  if (status === "Survived" && coveredBy?.length) return "missed";
  return status === "NoCoverage" ? "never run" : `${status} with no test named`;
}
