import { withTenant } from "@proctor/db";
import { afterAll, beforeAll, expect, test } from "vitest";
import { listRunFindings } from "../index.ts";
import { mutant, reportOf } from "../testing/reports.ts";
import { seedFinishedRun, seedOrganization } from "../testing/seed.ts";
import { startTestServices } from "../testing/test-services.ts";
import { readFault } from "./read-fault.ts";
import { countRunFindings } from "./read-run-findings.ts";
import { resolveFindingId } from "./resolve-finding-id.ts";

let services;
beforeAll(async () => {
  services = await startTestServices();
});
afterAll(() => services.stop());

/** The same code in another file has another fingerprint. */
const inFile = (name, status = "Survived") => ({
  report: reportOf({ [`${name}.py`]: [mutant(`in-${name}`, status, { enclosing: "fee" })] }),
});
const deleted = { report: reportOf({}) };

async function history(outcomes, finishing = [...outcomes.keys()]) {
  const viewer = await seedOrganization();
  const runs = [];
  for (const depth of finishing)
    runs[depth] = await seedFinishedRun(viewer, outcomes[depth], { depth });
  const lines = async ({ runId }) =>
    (await listRunFindings(viewer, runId))
      .map((f) => `${f.id} ${f.state} ${f.path} ${f.faultId}`)
      .join();
  return {
    viewer,
    lines,
    repositoryId: runs[0].repositoryId,
    states: await Promise.all(runs.map(lines)),
    at: (index, read) =>
      withTenant(viewer.organizationId, async (tx) =>
        read(tx, await tx.run.findUnique({ where: { id: runs[index].runId } })),
      ),
  };
}

test("a finding keeps its id through moves, while caught, and while its code is deleted", async () => {
  const { states, at, repositoryId } = await history([
    inFile("a"),
    inFile("b"),
    inFile("b", "Killed"),
    inFile("c", "Killed"),
    inFile("c"),
    deleted,
    inFile("c"),
  ]);
  expect(states).toEqual([
    "in-a new a.py in-a",
    "in-a still b.py in-b",
    "in-a gone b.py in-b",
    "",
    "in-a back c.py in-c",
    "in-a gone c.py null",
    "in-a back c.py in-c",
  ]);
  const resolve = (id) => at(0, (tx) => resolveFindingId(tx, repositoryId, id));
  expect(await Promise.all(["in-a", "in-c", "other"].map(resolve))).toEqual(["in-a", "in-a", null]);
  const paths = [0, 1, 5, 6].map((index) => at(index, (tx, run) => readFault(tx, run, "in-a")));
  expect((await Promise.all(paths)).map((fault) => fault?.path)).toEqual([
    "a.py",
    "b.py",
    undefined,
    "c.py",
  ]);
});

test("a run from before a move that finishes last joins the same finding, and leaves its path", async () => {
  const { states, at } = await history([inFile("a"), inFile("b")], [1, 0]);
  expect(states).toEqual(["in-b new a.py in-a", "in-b still b.py in-b"]);
  expect(await at(0, (tx) => tx.finding.findMany())).toMatchObject([{ path: "b.py" }]);
});

test("a new branch takes its ids from the one that it left", async () => {
  const { viewer, lines } = await history([inFile("a")]);
  const run = await seedFinishedRun(viewer, inFile("b"), { branch: "move" });
  expect(await lines(run)).toBe("in-a new b.py in-b");
});

test("a run's counts agree with its list, and a dismissal follows the code", async () => {
  const faults = (statuses) => ({
    report: reportOf({ "a.py": statuses.map((status, n) => mutant(`f${n}`, status)) }),
  });
  const [missed, caught] = ["Survived", "Killed"];
  const { at } = await history([
    faults([missed, missed, missed, missed, caught]),
    faults([missed, missed, missed, caught, caught]),
    faults([missed, missed, caught, missed, missed]),
  ]);
  const data = { dismissal: "equivalent", dismissedAt: new Date() };
  await at(0, (tx) => tx.finding.updateMany({ where: { id: { in: ["f0", "f2"] } }, data }));
  expect(await at(2, countRunFindings)).toEqual({
    still: 2,
    gone: 1,
    back: 1,
    new: 1,
    dismissed: 1,
  });
});

test("scoring the same moved code again stores nothing more", async () => {
  const { viewer, at } = await history([inFile("a"), inFile("b")]);
  const rows = () =>
    at(0, async (tx) => [
      await tx.blob.count(),
      await tx.findingSpan.count(),
      await tx.findingAlias.count(),
    ]);
  const before = await rows();
  await seedFinishedRun(viewer, inFile("b"), { depth: 2 });
  expect(await rows()).toEqual(before);
});
