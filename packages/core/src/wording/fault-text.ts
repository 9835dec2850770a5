import { UPLOADED } from "../findings/uploaded-ids.ts";
import type { FaultGroup } from "../score/fault-groups.ts";
import type { Mutant } from "../score/report.ts";
import { sourceLines } from "../score/source-lines.ts";
import { count } from "./run-text.ts";
import { shorten } from "./shorten.ts";

const WIDTH = 100;

/** Shows a file's faults as one clipped line of code each, without the edit and with it. */
export function editPreview(source: string): (mutant: Mutant) => { before: string; after: string } {
  const lines = sourceLines(source);
  return ({ location: { start, end }, replacement }) => {
    const [from, to] = [lines.offsetAt(start), lines.offsetAt(end)];
    const lead = source.slice(from - start.column + 1, from).trimStart();
    const [right = ""] = source.slice(to, to + WIDTH).split(/[\r\n]/, 1);
    const room = Math.max(
      WIDTH / 2,
      WIDTH - Math.max(to - from, replacement.length) - right.length,
    );
    const left = lead.length > room ? `…${lead.slice(1 - room)}` : lead;
    return {
      before: clip(`${left}${source.slice(from, to)}${right}`),
      after: clip(`${left}${replacement}${right}`),
    };
  };
}

export function whoRanIt({ status, coveredBy = [] }: Mutant): string {
  if (status === "NoCoverage") return "No test runs this.";
  if (coveredBy.length === 0) return "No test noticed.";
  return `${count(coveredBy.length, "test")} ran it and passed.`;
}

/** What follows the description of a group's lead. */
export function groupNote({ lead, mutants, unreached, firstLine, lastLine }: FaultGroup): string {
  const isRange = unreached && lastLine > firstLine;
  const ran = isRange ? `No test runs lines ${firstLine} to ${lastLine}.` : whoRanIt(lead);
  return mutants.length > 1 ? `${ran} ${count(mutants.length - 1, "more fault")} like it.` : ran;
}

function clip(text: string): string {
  return shorten(text.replace(/\s+/g, " ").trim(), WIDTH);
}

/** An id comes out of the sandbox, and goes into a link and into someone's shell. */
export function plainId(id: string): string {
  return id.replace(/\W/g, "");
}

export function recheckCommand(faultId: string): string {
  return `proctor score --only ${plainId(faultId.replace(UPLOADED, ""))}`;
}
