import { sourceLines } from "@proctor/core";
import { editOutcome } from "./edit-outcome.ts";
import { faultIds } from "./fault-ids.ts";
import type { Fault, SourceFile, Span } from "./fault.ts";
import { keepTokensApart } from "./keep-tokens-apart.ts";
import { machineWrittenReason } from "./machine-written.ts";
import { findPythonCandidates } from "./python/find-candidates.ts";
import { findScriptCandidates } from "./script/find-candidates.ts";

export interface FileFaults {
  /** In source order. No two give the same edited text. */
  faults: Fault[];
  /** The body statement of every JS loop. Python files have none. */
  loops: Span[];
}

/** Every fault that could be planted in a file, or why the whole file is left out. */
export async function findFaults(
  file: SourceFile,
): Promise<FileFaults | { skipReason: string; onPurpose?: true }> {
  const { text } = file;
  const machineWritten = machineWrittenReason(file);
  if (machineWritten) return { skipReason: machineWritten, onPurpose: true };

  const lines = sourceLines(text);
  const find = file.language === "python" ? findPythonCandidates : findScriptCandidates;
  const found = await find(file, lines);
  if ("problem" in found) return { skipReason: found.problem };

  const ids = faultIds(file, found);
  const outcomes = new Set<string>();
  const faults: Fault[] = [];
  for (const [index, candidate] of found.candidates.entries()) {
    const id = ids[index];
    const outcome = editOutcome(candidate, text);
    if (id === undefined || outcome === undefined || outcomes.has(outcome)) continue;
    outcomes.add(outcome);
    const { start, end, operator, description, enclosing, skipReason, site } = candidate;
    faults.push({
      id,
      file,
      start,
      end,
      location: { start: lines.positionAt(start), end: lines.positionAt(end) },
      replacement: keepTokensApart(candidate, text),
      operator,
      description,
      enclosing,
      skipReason,
      site,
    });
  }
  return { faults, loops: found.loops };
}
