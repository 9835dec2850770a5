import { type ScoreReport, sourceLines, verdictOf } from "@proctor/core";
import { runCommand } from "@proctor/runners";
import { type SampleProject, sampleProject } from "./sample-project.ts";

const REPLAY_DEADLINE_MS = 60_000;

export interface JudgedFault {
  id: string;
  path: string;
  /** The edited line or lines, trimmed. */
  edit: string;
  editedSource: string;
  status: string;
  verdict: string;
}

export function faultsOf(report: ScoreReport): JudgedFault[] {
  return Object.entries(report.files).flatMap(([path, { source, mutants }]) => {
    const lines = sourceLines(source);
    return mutants.map(({ id, location: { start, end }, replacement, status }) => {
      const head = source.slice(0, lines.offsetAt(start)) + replacement;
      const tail = source.slice(lines.offsetAt(end));
      const edit = head.slice(lines.offsetAt({ ...start, column: 1 })) + tail.split("\n", 1)[0];
      const verdict = verdictOf(status);
      return { id, path, edit: edit.trim(), editedSource: head + tail, status, verdict };
    });
  });
}

/** Each fault's verdict, by its edited line. */
export function verdictsOf(report: ScoreReport): Record<string, string> {
  return Object.fromEntries(faultsOf(report).map(({ edit, verdict }) => [edit, verdict]));
}

/** Makes each judged edit in a new project, runs `argv` there, and lists the verdicts that differ. */
export async function replayDisagreements(
  project: SampleProject,
  faults: readonly JudgedFault[],
  [program = "", ...args]: readonly string[],
): Promise<string[]> {
  const passes = async (edit: Record<string, string>): Promise<boolean> => {
    const { root } = sampleProject({ ...project.files, ...edit });
    const command = { program, args, cwd: root, env: process.env };
    return (await runCommand(command, REPLAY_DEADLINE_MS)).ending === "passed";
  };
  if (!(await passes({}))) throw new Error("The command fails with no edit.");
  const judged = faults.filter(({ verdict }) => verdict === "caught" || verdict === "missed");
  if (judged.length === 0) throw new Error("There is no verdict to replay.");
  const disagreements: string[] = [];
  for (const { path, edit, editedSource, verdict } of judged) {
    const missed = await passes({ [path]: editedSource });
    if (missed !== (verdict === "missed")) disagreements.push(`${path}: ${edit} was ${verdict}`);
  }
  return disagreements;
}
