import * as fc from "fast-check";
import { afterEach, beforeEach, expect, test } from "vitest";
import {
  closeConnections,
  finishStep,
  getRun,
  listRunFindings,
  removeRepository,
} from "../index.ts";
import { expectedStates, histories, reportOfPlan } from "../testing/histories.ts";
import { mutant, reportOf } from "../testing/reports.ts";
import { seedFinishedRun, seedOrganization, seedRunningRun } from "../testing/seed.ts";
import { startTestServices } from "../testing/test-services.ts";

let services;
beforeEach(async () => {
  services = await startTestServices();
});
afterEach(() => services.stop());

const withFault = (status) => ({ report: reportOf({ "a.py": [mutant("f", status)] }) });

async function statesIn(viewer, { runId }) {
  const findings = await listRunFindings(viewer, runId);
  return findings.map(({ id, state, goneReason }) => `${id} ${state} ${goneReason ?? ""}`.trim());
}

test("stored states follow commit order, whatever order runs start and finish in", async () => {
  await fc.assert(
    fc.asyncProperty(histories, async ({ plans, finishing }) => {
      const viewer = await seedOrganization();
      const runs = [];
      for (const depth of finishing) {
        const report = reportOfPlan(plans[depth]);
        runs[depth] = await seedFinishedRun(viewer, { report }, { depth });
      }
      const states = await Promise.all(runs.map((run) => statesIn(viewer, run)));
      expect(states).toEqual(expectedStates(plans));
    }),
    { seed: 2, numRuns: 25 },
  );
});

test("runs of one commit that finish at the same moment count in the order they started", async () => {
  const viewer = await seedOrganization(4);
  const statuses = ["Survived", "Survived", "Killed", "Survived"];
  const runs = [];
  for (const _ of statuses) runs.push(await seedRunningRun(viewer));
  await Promise.all([3, 1, 2, 0].map((n) => finishStep(runs[n], withFault(statuses[n]))));
  expect(await Promise.all(runs.map((run) => statesIn(viewer, run)))).toEqual([
    ["f new"],
    ["f still"],
    ["f gone caught"],
    ["f back"],
  ]);
});

test("a failed run, another branch and another repository say nothing about a finding", async () => {
  const viewer = await seedOrganization();
  await seedFinishedRun(viewer, withFault("Survived"), { depth: 1 });
  const failure = { kind: "red-baseline", message: "", details: [], advice: "" };
  await seedFinishedRun(viewer, { failure }, { depth: 2 });
  await seedFinishedRun(viewer, withFault("Killed"), { depth: 2, branch: "fix" });
  await seedFinishedRun(viewer, withFault("Killed"), { depth: 2, source: "/srv/fork" });
  const last = await seedFinishedRun(viewer, withFault("Survived"), { depth: 3 });
  expect(await statesIn(viewer, last)).toEqual(["f still"]);
});

test("a finding lasts though its id, path and words hold what Postgres cannot store", async () => {
  const viewer = await seedOrganization();
  const odd = `"{,}\\\0\ud800`;
  const outcome = (mutants) => ({
    report: reportOf({ [odd]: mutants }, { wholeRepository: false }),
  });
  const states = [];
  for (const mutants of [[mutant(odd, "Survived")], [mutant(odd, "Survived")], []]) {
    const run = await seedFinishedRun(viewer, outcome(mutants), { subject: odd, branch: odd });
    states.push(...(await statesIn(viewer, run)));
  }
  const id = `"{,}\\\uFFFD\uFFFD`;
  expect(states).toEqual([`${id} new`, `${id} still`, `${id} gone removed`]);
});

test("20,000 faults are stored, kept and closed in a few statements, and a row each", async () => {
  const viewer = await seedOrganization();
  await services.sql(`
    CREATE SEQUENCE writes; GRANT ALL ON writes TO PUBLIC;
    CREATE FUNCTION count_write() RETURNS trigger LANGUAGE plpgsql
      AS $$ BEGIN PERFORM nextval('writes'); RETURN NULL; END $$;
    ${["blobs", "findings", "finding_spans"]
      .map(
        (table) => `CREATE TRIGGER counted AFTER INSERT OR UPDATE OR DELETE ON ${table}
                       EXECUTE FUNCTION count_write();`,
      )
      .join("")}`);
  const file = (name, status) => [
    `${name}.py`,
    Array.from({ length: 100 }, (_, n) => mutant(`${name}-${n}`, status)),
  ];

  let run;
  for (const status of ["Survived", "Survived", "Killed"]) {
    const files = Object.fromEntries(Array.from({ length: 200 }, (_, name) => file(name, status)));
    run = await seedFinishedRun(viewer, { report: reportOf(files) });
  }

  expect((await getRun(viewer, run.runId)).tally.caught).toBe(20_000);
  const gone = (await listRunFindings(viewer, run.runId)).filter(({ state }) => state === "gone");
  expect(gone).toHaveLength(20_000);
  const [counts] = await services.sql(
    `SELECT (SELECT last_value::int FROM writes) AS writes, count(*)::int AS spans
     FROM finding_spans WHERE repository_id = $1`,
    [run.repositoryId],
  );
  expect(counts.spans).toBe(20_000);
  expect(counts.writes).toBeLessThanOrEqual(3 * 6);
});

test.each([
  ["has no statistics", "SELECT"],
  ["was last analysed while small", "VACUUM ANALYZE"],
])("a table that %s is not read whole for each new finding", async (_, statement) => {
  const viewer = await seedOrganization();
  function score(source, length) {
    const mutants = Array.from({ length }, (_, n) => mutant(String(n), "Survived"));
    return seedFinishedRun(viewer, { report: reportOf({ "a.py": mutants }) }, { source });
  }
  await score("/small", 30);
  await services.sql(statement);
  await removeRepository(viewer, (await score("/also-small", 30)).repositoryId);
  await removeRepository(viewer, (await score("/large", 3000)).repositoryId);

  // A connection reports its counts when it ends.
  await closeConnections();
  const counts = `SELECT sum(n_tup_del)::int AS deleted, sum(seq_tup_read + idx_tup_fetch)::int AS read
                  FROM pg_stat_user_tables WHERE relname LIKE 'finding%'`;
  await expect
    .poll(() => services.sql(counts), { timeout: 30_000 })
    .toMatchObject([{ deleted: 2 * 3030 }]);
  expect((await services.sql(counts))[0].read).toBeLessThan(20 * 3000);
});
