import { afterAll, beforeAll, expect, test } from "vitest";
import { NotFoundError, getRunFile, getRunOverview, getRunReport } from "../index.ts";
import { mutant, reportOf } from "../testing/reports.ts";
import { seedFinishedRun, seedOrganization, seedRunningRun } from "../testing/seed.ts";
import { startTestServices } from "../testing/test-services.ts";

let services;
beforeAll(async () => {
  services = await startTestServices();
});
afterAll(() => services.stop());

async function store(report) {
  const viewer = await seedOrganization();
  return { viewer, ...(await seedFinishedRun(viewer, { report })) };
}

test("a report comes back exactly as it went in", async () => {
  const report = reportOf({ "a\0.py": [mutant("f", "Killed")], ["__proto__"]: [], twin: [] });
  report.files["a\0.py"].source = "'\0\ud800😀'\r\n";
  const { viewer, runId } = await store(report);
  expect(Object.entries((await getRunReport(viewer, runId)).files)).toEqual(
    Object.entries(report.files),
  );
  expect(await getRunReport(viewer, runId)).toEqual(report);
});

test("a second run stores only the file that changed, and new lists of files and of what to fix first", async () => {
  const files = (status) => ({ "a.py": [mutant("a", status)], "b.py": [mutant("b", "Killed")] });
  const { viewer, repositoryId } = await store(reportOf(files("Survived")));
  const blobs = () => services.sql("SELECT 1 FROM blobs WHERE repository_id = $1", [repositoryId]);
  const before = (await blobs()).length;
  await seedFinishedRun(viewer, { report: reportOf(files("Killed")) });
  expect(await blobs()).toHaveLength(before + 3);
});

test("the overview has files worst first, and skipped faults by reason", async () => {
  const skipped = (id, statusReason) => mutant(id, "Ignored", { statusReason });
  const { viewer, runId } = await store(
    reportOf({
      "unjudged.py": [skipped("1", "types"), skipped("2", "logging"), skipped("3", "logging")],
      "clean.py": [mutant("4", "Killed")],
      "half.py": [mutant("5", "Killed"), mutant("6", "Survived")],
      "none.py": [mutant("7", "NoCoverage")],
      "most.py": [mutant("8", "Survived"), mutant("9", "Survived"), mutant("10", "Killed")],
    }),
  );
  const overview = await getRunOverview(viewer, runId);
  expect(overview.files.map(({ path }) => path).join(" ")).toBe(
    "most.py none.py half.py clean.py unjudged.py",
  );
  expect(overview.skippedFaults).toEqual([
    { verdict: "skipped", reason: "logging", count: 2 },
    { verdict: "skipped", reason: "types", count: 1 },
  ]);
});

test("a file has its faults in source order, and only the tests that they name", async () => {
  const location = { start: { line: 9, column: 1 }, end: { line: 9, column: 2 } };
  const report = reportOf({
    "a.py": [
      mutant("late", "Survived", { location, coveredBy: ["1"] }),
      mutant("early", "Killed", { killedBy: ["2"] }),
    ],
  });
  report.testFiles["t.py"] = { tests: ["1", "2", "3"].map((id) => ({ id, name: `test_${id}` })) };
  const { viewer, runId } = await store(report);
  expect(await getRunFile(viewer, runId, "a.py")).toMatchObject({
    source: "a + b\n",
    faults: [{ id: "early" }, { id: "late", verdict: "missed", coveredByCount: 1 }],
    tests: [{ name: "test_1", file: "t.py" }, { name: "test_2" }],
  });
  await expect(getRunFile(viewer, runId, "constructor")).rejects.toThrow(NotFoundError);
});

test("a run that has not succeeded has no report", async () => {
  const viewer = await seedOrganization();
  const { runId } = await seedRunningRun(viewer);
  await expect(getRunOverview(viewer, runId)).rejects.toThrow(NotFoundError);
});

test("missed faults that ask the same question name one lead", async () => {
  const at = (line, width) => ({
    location: { start: { line, column: 1 }, end: { line, column: 1 + width } },
  });
  const faults = [
    mutant("small", "Survived", at(1, 1)),
    mutant("large", "Survived", at(1, 5)),
    mutant("caught", "Killed", at(2, 1)),
    mutant("apart", "Survived", at(3, 1)),
  ];
  const { viewer, runId } = await store(reportOf({ "a.py": faults }));
  const view = await getRunFile(viewer, runId, "a.py");
  expect(view.faults.map(({ leadId }) => leadId)).toEqual(["large", "large", null, "apart"]);
});
