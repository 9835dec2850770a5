import { readBlob, type RunRow, type Transaction } from "@proctor/db";
import { found } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { withRun } from "../runs/with-run.ts";
import { isExamined, type Scope } from "./examination.ts";
import type { RunFinding } from "./finding.ts";
import { readSpansFrom } from "./read-spans.ts";
import type { Span } from "./revise-spans.ts";

/** The findings that a run examined and either saw or ended, by path. */
export function listRunFindings(viewer: Viewer, runId: string): Promise<RunFinding[]> {
  return withRun(viewer, runId, async (tx, run) => {
    const examined = isExamined(await readBlob<Scope>(tx, run, found(run.scopeHash)));
    const goneBefore = await findingsGoneBefore(tx, run);
    function stateOf(span: Span): RunFinding["state"] {
      if (span.closedRunId === run.id) return "gone";
      if (span.openedRunId !== run.id) return "still";
      return goneBefore.has(span.findingId) ? "back" : "new";
    }

    return (await readSpansFrom(tx, run))
      .filter((span) => !span.opensLater && examined(span))
      .map((span) => ({
        id: span.findingId,
        path: span.path,
        description: span.description,
        state: stateOf(span),
        goneReason: span.closedRunId === run.id ? span.goneReason : null,
      }))
      .sort((a, b) => a.path.localeCompare(b.path) || a.id.localeCompare(b.id));
  });
}

async function findingsGoneBefore(tx: Transaction, run: RunRow): Promise<Set<string>> {
  const rows = await tx.$queryRaw<{ id: string }[]>`
    SELECT s.finding_id AS id FROM finding_spans s JOIN runs c ON c.id = s.closed_run_id
    WHERE s.repository_id = ${run.repositoryId}::uuid AND s.branch = ${run.branch}
      AND (c.position, c.number) < (${run.position}::int, ${run.number}::int)`;
  return new Set(rows.map(({ id }) => id));
}
