import * as fc from "fast-check";
import { expect, test } from "vitest";
import { expectedStates, histories, reportOfPlan } from "../testing/histories.ts";
import { mutant, reportOf } from "../testing/reports.ts";
import { examinationOf } from "./examination.ts";
import { reviseSpans } from "./revise-spans.ts";

const examine = (runId, report) => examinationOf(runId, { report, aliases: new Map() });
const seeded = { seed: 2, numRuns: 2000 };

/** A run's id is its place in commit order. */
async function spansOf(reports, finishing = [...reports.keys()]) {
  const runs = reports.map((report, place) => examine(String(place), report));
  const finished = new Set();
  let spans = [];
  for (const place of finishing) {
    const { removed, added } = await reviseSpans(runs[place], {
      spansAcross: spans.filter((s) => s.openedRunId < place && (s.closedRunId ?? 99) > place),
      spansAfter: spans.filter((span) => span.openedRunId > place),
      runsAfter: runs.filter((_, other) => other > place && finished.has(other)),
    });
    spans = [...spans.filter((span) => !removed.includes(span)), ...added];
    finished.add(place);
  }
  return spans
    .map((s) => `${s.findingId} ${s.openedRunId}-${s.closedRunId} ${s.goneReason}`)
    .sort();
}

function expectedSpans(plans) {
  const [spans, openedAt] = [[], new Map()];
  expectedStates(plans).forEach((lines, place) => {
    for (const [id, state, reason] of lines.map((line) => line.split(" "))) {
      if (state === "new" || state === "back") openedAt.set(id, place);
      if (state !== "gone") continue;
      spans.push(`${id} ${openedAt.get(id)}-${place} ${reason}`);
      openedAt.delete(id);
    }
  });
  return [...spans, ...[...openedAt].map(([id, place]) => `${id} ${place}-null null`)].sort();
}

const withFault = (status) => reportOf({ "a.py": [mutant("f", status)] });

test("a fault is gone when it is caught or its code is removed, and can come back", async () => {
  const reports = [
    ...["Survived", "NoCoverage", "Killed", "Survived"].map(withFault),
    reportOf({}),
  ];
  expect(await spansOf(reports)).toEqual(["f 0-2 caught", "f 3-4 removed"]);
});

test.each([
  ["gave it no verdict", withFault("Pending")],
  ["broke on it", withFault("RuntimeError")],
  ["skipped it", withFault("Ignored")],
  ["skipped its file", reportOf({}, { skippedFiles: [{ path: "a.py", reason: "unparsable" }] })],
  ["scored other files only", reportOf({ "b.py": [] }, { wholeRepository: false })],
])("a run that %s says nothing about a fault", async (_, report) => {
  expect(await spansOf([withFault("Survived"), report])).toEqual(["f 0-null null"]);
});

test("the spans are those of commit order, whatever order the runs finish in", async () => {
  await fc.assert(
    fc.asyncProperty(histories, async ({ plans, finishing }) => {
      expect(await spansOf(plans.map(reportOfPlan), finishing)).toEqual(expectedSpans(plans));
    }),
    seeded,
  );
});

test("scoring a commit again with the same result changes nothing", async () => {
  await fc.assert(
    fc.asyncProperty(histories, async ({ plans }) => {
      const reports = plans.map(reportOfPlan);
      expect(await spansOf([...reports, reports.at(-1)])).toEqual(await spansOf(reports));
    }),
    seeded,
  );
});

test("a late run reads no further than the next run that examined its findings", async () => {
  let read = 0;
  function* runsAfter() {
    while (read < 100) yield examine(`later ${++read}`, withFault("Killed"));
  }
  const run = examine("late", withFault("Survived"));
  await reviseSpans(run, { spansAcross: [], spansAfter: [], runsAfter: runsAfter() });
  expect(read).toBe(1);
});
